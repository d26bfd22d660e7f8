PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE run (settings TEXT NOT NULL);
INSERT INTO run VALUES('{"kind": "compare", "seed": 3, "adjust": false, "layouts": null, "sequential": false, "tightest_at": 800, "on_illegal": "stop", "move_timeout": null, "version": "0.1.0", "signature": "547b3482", "arms": [{"label": "safest,style=efficient", "name": "safest,style=efficient", "swept": null, "width": 5, "height": 5, "mines": 4, "rule": "classic", "first": [1, 1], "strategy": "safest", "prover": "count", "agent": {"strategy": "safest", "prover": "count", "encoding": "binomial", "solver": null, "counter": "auto", "count_budget": 4000000, "endgame": null, "epsilon": 0.8, "delta": 0.2, "style": "efficient"}}, {"label": "noted:Noted", "name": "noted:Noted", "swept": null, "width": 5, "height": 5, "mines": 4, "rule": "classic", "first": [1, 1], "strategy": null, "prover": null, "agent": {"name": "noted:Noted", "digest": "2633ce290db8"}}], "record": true}');
CREATE TABLE games (
    game INTEGER, arm INTEGER, seed INTEGER, won INTEGER, guesses INTEGER, estimated INTEGER,
    opened REAL, lost_row INTEGER, lost_column INTEGER, cpu_ms REAL, adjusted REAL,
    checked INTEGER, risks BLOB, start_steps INTEGER, clue_steps INTEGER, sat_steps INTEGER,
    total_steps INTEGER, count_steps INTEGER, guess_steps INTEGER, forfeit TEXT, reason TEXT, wall_ms REAL, clicks INTEGER, needless INTEGER, mine_clicks INTEGER, excess_risk REAL, missed_clue INTEGER, missed_sat INTEGER, missed_total INTEGER, mouse_clicks INTEGER, bbbv INTEGER,
    PRIMARY KEY (game, arm)
) WITHOUT ROWID;
INSERT INTO games VALUES(0,0,6642973094892593,1,2,0,1.0,NULL,NULL,9.0873070000000453205,NULL,1,X'188661188661b83f1e1e1e1e1e1eae3f',1,2,0,0,2,2,NULL,NULL,9.1721879998658550903,8,0,0,0.0,0,0,0,8,9);
INSERT INTO games VALUES(0,1,6642973094892593,1,3,0,1.0,NULL,NULL,4.4249639999999761386,NULL,0,X'188661188661b83f28afa1bc86f2aa3f1dd4411dd4419d3f',1,0,0,0,9,3,NULL,NULL,5.3905960012343712151,12,0,0,0.0,0,0,0,NULL,NULL);
INSERT INTO games VALUES(1,0,8314006528609794,1,0,0,1.0,NULL,NULL,0.32190099999995780422,NULL,0,X'',1,1,0,0,1,0,NULL,NULL,0.32055399969976861029,2,0,0,0.0,0,0,0,3,3);
INSERT INTO games VALUES(1,1,8314006528609794,1,0,0,1.0,NULL,NULL,1.1310850000000316484,NULL,0,X'',1,0,0,0,3,0,NULL,NULL,1.5288739996321965008,3,0,0,0.0,0,0,0,NULL,NULL);
INSERT INTO games VALUES(3,0,6637203531668410,1,0,0,1.0,NULL,NULL,0.64626600000006195756,NULL,0,X'',1,2,0,0,3,0,NULL,NULL,0.64779000058479141443,10,0,0,0.0,0,0,0,10,11);
INSERT INTO games VALUES(3,1,6637203531668410,1,0,0,1.0,NULL,NULL,2.7915929999999811172,NULL,0,X'',1,0,0,0,10,0,NULL,NULL,3.641057001004810445,10,0,0,0.0,0,0,0,NULL,NULL);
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
  bbbv INT
);
INSERT INTO ahead VALUES(2,0,1247091354960081,0,3,0,0.90476190476190476719,1,3,0.7019719999999951554,NULL,0,X'922449922449c23f555555555555a53f000000000000e03f',1,1,0,0,3,3,NULL,NULL,0.74982899968745186924,7,0,0,0.0,0,0,0,8,8);
CREATE TABLE outages (game INTEGER, arm INTEGER, reason TEXT, PRIMARY KEY (game, arm));
INSERT INTO outages VALUES(2,1,'the service is down');
CREATE TABLE moves (game INTEGER, arm INTEGER, saved TEXT, PRIMARY KEY (game, arm));
INSERT INTO moves VALUES(0,0,replace('{"format":"minesat-game","version":3,"rows":[".*.*.",".*...",".....","..*..","....."],"first":[1,1],"moves":[{"by":"start","open":[[1,1]],"mark":[]},{"by":"guess","open":[[1,5]],"mark":[]},{"by":"guess","open":[[5,1]],"mark":[]},{"by":"count","open":[],"mark":[[1,2]],"safe":[[3,3]]},{"by":"count","open":[],"mark":[[4,3]],"safe":[[1,3],[2,3],[3,4],[3,5],[4,4],[4,5],[5,3],[5,4],[5,5]]},{"by":"click","open":[[5,5]],"mark":[]},{"by":"clue","open":[],"mark":[[1,4]]},{"by":"click","open":[[1,3],[2,3],[3,3]],"mark":[],"chord":[2,4],"flag":[[1,4]]},{"by":"clue","open":[],"mark":[[2,2]],"safe":[[2,1]]},{"by":"click","open":[[2,1]],"mark":[]},{"by":"click","open":[[5,3]],"mark":[]}]}\n','\n',char(10)));
INSERT INTO moves VALUES(0,1,replace('{"format":"minesat-game","version":3,"rows":[".*.*.",".*...",".....","..*..","....."],"first":[1,1],"moves":[{"by":"player","open":[[1,1]],"mark":[]},{"by":"player","open":[[1,3]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[1,5]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[2,5]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[3,4]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[3,5]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[2,1]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[2,3]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[3,1]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[3,2]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[3,3]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[4,1]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[5,3]],"mark":[],"note":"It is the safest."}]}\n','\n',char(10)));
INSERT INTO moves VALUES(1,0,replace('{"format":"minesat-game","version":3,"rows":["....*",".....","*....",".....","..*.*"],"first":[1,1],"moves":[{"by":"start","open":[[1,1]],"mark":[]},{"by":"clue","open":[],"mark":[[1,5],[3,1]],"safe":[[4,1]]},{"by":"count","open":[],"mark":[[5,3],[5,5]],"safe":[[5,1],[5,2],[5,4]]},{"by":"click","open":[[5,1]],"mark":[]},{"by":"click","open":[[5,4]],"mark":[]}]}\n','\n',char(10)));
INSERT INTO moves VALUES(1,1,replace('{"format":"minesat-game","version":3,"rows":["....*",".....","*....",".....","..*.*"],"first":[1,1],"moves":[{"by":"player","open":[[1,1]],"mark":[]},{"by":"player","open":[[4,1]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[5,1]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[5,4]],"mark":[],"note":"It is the safest."}]}\n','\n',char(10)));
INSERT INTO moves VALUES(2,0,replace('{"format":"minesat-game","version":3,"rows":[".**..",".....","....*","..*..","....."],"first":[1,1],"moves":[{"by":"start","open":[[1,1]],"mark":[]},{"by":"guess","open":[[1,5]],"mark":[]},{"by":"count","open":[],"mark":[],"safe":[[3,3]]},{"by":"click","open":[[3,3]],"mark":[]},{"by":"guess","open":[[4,4]],"mark":[]},{"by":"count","open":[],"mark":[],"safe":[[3,1],[3,2],[4,1],[4,2],[5,1],[5,2]]},{"by":"click","open":[[5,1]],"mark":[]},{"by":"clue","open":[],"mark":[[1,2]]},{"by":"count","open":[],"mark":[[3,5]],"safe":[[3,4],[4,5],[5,4],[5,5]]},{"by":"click","open":[[5,5]],"mark":[]},{"by":"click","open":[[3,4]],"mark":[]},{"by":"guess","open":[[1,3]],"mark":[]}]}\n','\n',char(10)));
INSERT INTO moves VALUES(3,0,replace('{"format":"minesat-game","version":3,"rows":["..*..","...*.",".....","....*",".*..."],"first":[1,1],"moves":[{"by":"start","open":[[1,1]],"mark":[]},{"by":"clue","open":[],"mark":[[1,3]]},{"by":"count","open":[],"mark":[],"safe":[[5,3]]},{"by":"click","open":[[5,3]],"mark":[]},{"by":"count","open":[],"mark":[],"safe":[[3,4]]},{"by":"click","open":[[3,4]],"mark":[]},{"by":"count","open":[],"mark":[[2,4],[5,2]],"safe":[[1,4],[1,5],[4,4],[5,1],[5,4],[5,5]]},{"by":"click","open":[[5,5]],"mark":[]},{"by":"clue","open":[],"mark":[[4,5]],"safe":[[2,5],[3,5]]},{"by":"click","open":[[2,5],[3,5],[4,4]],"mark":[],"chord":[3,4],"flag":[[2,4],[4,5]]},{"by":"click","open":[[1,4],[1,5]],"mark":[],"chord":[2,5]},{"by":"click","open":[[5,1]],"mark":[]},{"by":"click","open":[[5,4]],"mark":[]}]}\n','\n',char(10)));
INSERT INTO moves VALUES(3,1,replace('{"format":"minesat-game","version":3,"rows":["..*..","...*.",".....","....*",".*..."],"first":[1,1],"moves":[{"by":"player","open":[[1,1]],"mark":[]},{"by":"player","open":[[5,3]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[3,4]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[1,4]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[1,5]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[2,5]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[3,5]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[4,4]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[5,1]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[5,4]],"mark":[],"note":"It is the safest."},{"by":"player","open":[[5,5]],"mark":[],"note":"It is the safest."}]}\n','\n',char(10)));
COMMIT;
PRAGMA application_id = 1297301844; PRAGMA user_version = 3;
