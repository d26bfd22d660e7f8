PRAGMA application_id = 1297301844;
PRAGMA user_version = 3;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE run (settings TEXT NOT NULL);
INSERT INTO run VALUES('{"kind": "compare", "seed": 3, "adjust": false, "layouts": null, "sequential": false, "tightest_at": 800, "on_illegal": "stop", "move_timeout": null, "version": "0.1.0", "signature": "547b3482", "arms": [{"label": "safest,style=efficient,prover=sat", "name": "safest,style=efficient,prover=sat", "swept": null, "width": 5, "height": 5, "mines": 4, "rule": "classic", "first": [1, 1], "strategy": "safest", "prover": "sat", "agent": {"strategy": "safest", "prover": "sat", "encoding": "binomial", "solver": null, "counter": "auto", "count_budget": 4000000, "endgame": null, "epsilon": 0.8, "delta": 0.2, "style": "efficient"}}, {"label": "noted:Noted", "name": "noted:Noted", "swept": null, "width": 5, "height": 5, "mines": 4, "rule": "classic", "first": [1, 1], "strategy": null, "prover": null, "agent": {"name": "noted:Noted", "digest": "2633ce290db8"}}], "record": true}');
CREATE TABLE games (
    game INTEGER, arm INTEGER, seed INTEGER, won INTEGER, guesses INTEGER, estimated INTEGER,
    opened REAL, lost_row INTEGER, lost_column INTEGER, cpu_ms REAL, adjusted REAL,
    checked INTEGER, risks BLOB, start_steps INTEGER, clue_steps INTEGER, sat_steps INTEGER,
    total_steps INTEGER, count_steps INTEGER, guess_steps INTEGER, forfeit TEXT, reason TEXT, wall_ms REAL, clicks INTEGER, needless INTEGER, mine_clicks INTEGER, excess_risk REAL, missed_clue INTEGER, missed_sat INTEGER, missed_total INTEGER, mouse_clicks INTEGER, bbbv INTEGER, sat_queries INTEGER, sat_variables INTEGER, sat_clauses INTEGER, sat_conflicts INTEGER, sat_decisions INTEGER, sat_propagations INTEGER,
    PRIMARY KEY (game, arm)
) WITHOUT ROWID;
INSERT INTO games VALUES(0,0,6642973094892593,1,2,0,1.0,NULL,NULL,40.826473999999947752,NULL,0,X'188661188661b83f1e1e1e1e1e1eae3f',1,2,1,1,0,2,NULL,NULL,41.372738000063691288,8,0,0,0.0,0,0,0,8,9,30,59,179,7,126,244);
INSERT INTO games VALUES(0,1,6642973094892593,1,3,0,1.0,NULL,NULL,3.3196860000000438795,NULL,0,X'188661188661b83f28afa1bc86f2aa3f1dd4411dd4419d3f',1,0,0,0,9,3,NULL,NULL,4.2130820020247483626,12,0,0,0.0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(1,0,8314006528609794,1,0,0,1.0,NULL,NULL,0.98162199999995980448,NULL,0,X'',1,1,1,0,0,0,NULL,NULL,0.97859699963009916245,2,0,0,0.0,0,0,0,3,3,6,5,14,1,4,7);
INSERT INTO games VALUES(1,1,8314006528609794,1,0,0,1.0,NULL,NULL,1.1322129999999930305,NULL,0,X'',1,0,0,0,3,0,NULL,NULL,1.5119239978957921266,3,0,0,0.0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO games VALUES(3,0,6637203531668410,1,0,0,1.0,NULL,NULL,4.9487129999999934781,NULL,0,X'',1,2,2,1,0,0,NULL,NULL,5.0075780000042868778,10,0,0,0.0,0,0,0,10,11,42,107,385,9,145,549);
INSERT INTO games VALUES(3,1,6637203531668410,1,0,0,1.0,NULL,NULL,2.9257839999999868396,NULL,0,X'',1,0,0,0,10,0,NULL,NULL,4.0749000036157667636,10,0,0,0.0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE ahead(
  game INT,
  arm INT,
  seed INT,
  won INT,
  guesses INT,
  estimated INT,
  opened REAL,
  lost_row INT,
  lost_column INT,
  cpu_ms REAL,
  adjusted REAL,
  checked INT,
  risks,
  start_steps INT,
  clue_steps INT,
  sat_steps INT,
  total_steps INT,
  count_steps INT,
  guess_steps INT,
  forfeit TEXT,
  reason TEXT,
  wall_ms REAL,
  clicks INT,
  needless INT,
  mine_clicks INT,
  excess_risk REAL,
  missed_clue INT,
  missed_sat INT,
  missed_total INT,
  mouse_clicks INT,
  bbbv INT,
  sat_queries INT,
  sat_variables INT,
  sat_clauses INT,
  sat_conflicts INT,
  sat_decisions INT,
  sat_propagations INT
);
INSERT INTO ahead VALUES(2,0,1247091354960081,0,3,0,0.90476190476190476719,1,3,10.757985999999997162,NULL,0,X'922449922449c23f555555555555a53f000000000000e03f',1,1,2,1,0,3,NULL,NULL,10.814501998538617044,7,0,0,0.0,0,0,0,8,8,83,266,935,22,604,2347);
CREATE TABLE outages (game INTEGER, arm INTEGER, reason TEXT, PRIMARY KEY (game, arm));
INSERT INTO outages VALUES(2,1,'the service is down');
CREATE TABLE moves (game INTEGER, arm INTEGER, saved TEXT, PRIMARY KEY (game, arm));
INSERT INTO moves VALUES(0,0,replace('{"format":"minesat-game","version":3,"rows":[".*.*.",".*...",".....","..*..","....."],"first":[1,1],"moves":[{"by":"start","open":[[1,1]],"mark":[]},{"by":"guess","open":[[1,5]],"mark":[]},{"by":"guess","open":[[5,1]],"mark":[]},{"by":"sat","open":[],"mark":[[1,2]],"safe":[[3,3]]},{"by":"total","open":[],"mark":[[4,3]],"safe":[[1,3],[2,3],[3,4],[3,5],[4,4],[4,5],[5,3],[5,4],[5,5]]},{"by":"click","open":[[5,5]],"mark":[]},{"by":"clue","open":[],"mark":[[1,4]]},{"by":"click","open":[[1,3],[2,3],[3,3]],"mark":[],"chord":[2,4],"flag":[[1,4]]},{"by":"clue","open":[],"mark":[[2,2]],"safe":[[2,1]]},{"by":"click","open":[[2,1]],"mark":[]},{"by":"click","open":[[5,3]],"mark":[]}]}\n','\n',char(10)));
INSERT INTO moves VALUES(0,1,replace('{"format":"minesat-game","version":3,"rows":[".*.*.",".*...",".....","..*..","....."],"first":[1,1],"moves":[{"by":"player","open":[[1,1]],"mark":[]},{"by":"player","open":[[1,3]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[1,5]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[2,5]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[3,4]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[3,5]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[2,1]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[2,3]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[3,1]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[3,2]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[3,3]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[4,1]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[5,3]],"mark":[],"note":"It is the safest."}]}\n','\n',char(10)));
INSERT INTO moves VALUES(1,0,replace('{"format":"minesat-game","version":3,"rows":["....*",".....","*....",".....","..*.*"],"first":[1,1],"moves":[{"by":"start","open":[[1,1]],"mark":[]},{"by":"clue","open":[],"mark":[[1,5],[3,1]],"safe":[[4,1]]},{"by":"sat","open":[],"mark":[[5,3],[5,5]],"safe":[[5,1],[5,2],[5,4]]},{"by":"click","open":[[5,1]],"mark":[]},{"by":"click","open":[[5,4]],"mark":[]}]}\n','\n',char(10)));
INSERT INTO moves VALUES(1,1,replace('{"format":"minesat-game","version":3,"rows":["....*",".....","*....",".....","..*.*"],"first":[1,1],"moves":[{"by":"player","open":[[1,1]],"mark":[]},{"by":"player","open":[[4,1]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[5,1]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[5,4]],"mark":[],"note":"It is the safest."}]}\n','\n',char(10)));
INSERT INTO moves VALUES(2,0,replace('{"format":"minesat-game","version":3,"rows":[".**..",".....","....*","..*..","....."],"first":[1,1],"moves":[{"by":"start","open":[[1,1]],"mark":[]},{"by":"guess","open":[[1,5]],"mark":[]},{"by":"sat","open":[],"mark":[],"safe":[[3,3]]},{"by":"click","open":[[3,3]],"mark":[]},{"by":"guess","open":[[4,4]],"mark":[]},{"by":"total","open":[],"mark":[],"safe":[[3,1],[3,2],[4,1],[4,2],[5,1],[5,2]]},{"by":"click","open":[[5,1]],"mark":[]},{"by":"clue","open":[],"mark":[[1,2]]},{"by":"sat","open":[],"mark":[[3,5]],"safe":[[3,4],[4,5],[5,4],[5,5]]},{"by":"click","open":[[5,5]],"mark":[]},{"by":"click","open":[[3,4]],"mark":[]},{"by":"guess","open":[[1,3]],"mark":[]}]}\n','\n',char(10)));
INSERT INTO moves VALUES(3,0,replace('{"format":"minesat-game","version":3,"rows":["..*..","...*.",".....","....*",".*..."],"first":[1,1],"moves":[{"by":"start","open":[[1,1]],"mark":[]},{"by":"clue","open":[],"mark":[[1,3]]},{"by":"sat","open":[],"mark":[],"safe":[[5,3]]},{"by":"click","open":[[5,3]],"mark":[]},{"by":"sat","open":[],"mark":[],"safe":[[3,4]]},{"by":"click","open":[[3,4]],"mark":[]},{"by":"total","open":[],"mark":[[2,4],[5,2]],"safe":[[1,4],[1,5],[4,4],[5,1],[5,4],[5,5]]},{"by":"click","open":[[5,5]],"mark":[]},{"by":"clue","open":[],"mark":[[4,5]],"safe":[[2,5],[3,5]]},{"by":"click","open":[[2,5],[3,5],[4,4]],"mark":[],"chord":[3,4],"flag":[[2,4],[4,5]]},{"by":"click","open":[[1,4],[1,5]],"mark":[],"chord":[2,5]},{"by":"click","open":[[5,1]],"mark":[]},{"by":"click","open":[[5,4]],"mark":[]}]}\n','\n',char(10)));
INSERT INTO moves VALUES(3,1,replace('{"format":"minesat-game","version":3,"rows":["..*..","...*.",".....","....*",".*..."],"first":[1,1],"moves":[{"by":"player","open":[[1,1]],"mark":[]},{"by":"player","open":[[5,3]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[3,4]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[1,4]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[1,5]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[2,5]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[3,5]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[4,4]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[5,1]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[5,4]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[5,5]],"mark":[],"note":"It is the safest."}]}\n','\n',char(10)));
COMMIT;
