PRAGMA application_id = 1297301844;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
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
, checked_steps INTEGER DEFAULT 0, needed_sat INTEGER, needed_total INTEGER, retries INTEGER, input_tokens INTEGER, output_tokens INTEGER);
CREATE TABLE games (
            game INTEGER, arm INTEGER, seed INTEGER, won INTEGER, guesses INTEGER,
            estimated INTEGER, opened REAL, lost_row INTEGER, lost_column INTEGER, cpu_ms REAL,
            adjusted REAL, checked INTEGER, risks BLOB, start_steps INTEGER, clue_steps INTEGER,
            sat_steps INTEGER, total_steps INTEGER, count_steps INTEGER, guess_steps INTEGER, forfeit TEXT, reason TEXT, wall_ms REAL, clicks INTEGER, needless INTEGER, mine_clicks INTEGER, excess_risk REAL, missed_clue INTEGER, missed_sat INTEGER, missed_total INTEGER, mouse_clicks INTEGER, bbbv INTEGER, sat_queries INTEGER, sat_variables INTEGER, sat_clauses INTEGER, sat_conflicts INTEGER, sat_decisions INTEGER, sat_propagations INTEGER, checked_steps INTEGER DEFAULT 0, needed_sat INTEGER, needed_total INTEGER, retries INTEGER, input_tokens INTEGER, output_tokens INTEGER,
            PRIMARY KEY (game, arm)
        ) WITHOUT ROWID;
INSERT INTO "games" VALUES(0,0,6642973094892593,1,2,0,1.0,NULL,NULL,4.1593099999998051075e-01,NULL,1,X'188661188661B83F1E1E1E1E1E1EAE3F',1,1,0,0,2,2,NULL,NULL,4.12903998949332162737e-01,13,0,0,0.0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1,1,NULL,NULL,NULL);
INSERT INTO "games" VALUES(0,1,6642973094892593,1,3,0,1.0,NULL,NULL,2.79156600000002308448e+00,NULL,0,X'188661188661B83F28AFA1BC86F2AA3F1DD4411DD4419D3F',1,0,0,0,0,3,NULL,NULL,3.88283600113936699926e+00,12,0,0,0.0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,9,NULL,NULL,0,1200,84);
INSERT INTO "games" VALUES(1,0,8314006528609794,1,0,0,1.0,NULL,NULL,1.82674000000049296943e-01,NULL,0,X'',1,2,0,0,0,0,NULL,NULL,1.81829998837201856076e-01,4,0,0,0.0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL);
INSERT INTO "games" VALUES(1,1,8314006528609794,1,0,0,1.0,NULL,NULL,1.21637199999996559185e+00,NULL,0,X'',1,0,0,0,0,0,NULL,NULL,1.64841200239607132971e+00,3,0,0,0.0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3,NULL,NULL,0,300,21);
CREATE TABLE moves (game INTEGER, arm INTEGER, saved TEXT, PRIMARY KEY (game, arm));
INSERT INTO "moves" VALUES(0,0,'{"format":"minesat-game","version":4,"rows":[".*.*.",".*...",".....","..*..","....."],"first":[1,1],"moves":[{"by":"start","open":[[1,1]],"mark":[]},{"by":"guess","open":[[1,5]],"mark":[]},{"by":"guess","open":[[5,1]],"mark":[]},{"by":"count","open":[[3,3]],"mark":[[1,2]]},{"by":"count","open":[[1,3],[2,3],[3,4],[3,5],[4,4],[4,5],[5,3],[5,4],[5,5]],"mark":[[4,3]]},{"by":"clue","open":[[2,1]],"mark":[[1,4],[2,2]]}]}
');
INSERT INTO "moves" VALUES(0,1,'{"format":"minesat-game","version":4,"rows":[".*.*.",".*...",".....","..*..","....."],"first":[1,1],"moves":[{"by":"player","open":[[1,1]],"mark":[]},{"by":"player","open":[[1,3]],"mark":[],"note":"least risk"},{"by":"player","open":[[1,5]],"mark":[],"note":"least risk"},{"by":"player","open":[[2,5]],"mark":[],"note":"least risk"},{"by":"player","open":[[3,4]],"mark":[],"note":"least risk"},{"by":"player","open":[[3,5]],"mark":[],"note":"least risk"},{"by":"player","open":[[2,1]],"mark":[],"note":"least risk"},{"by":"player","open":[[2,3]],"mark":[],"note":"least risk"},{"by":"player","open":[[3,1]],"mark":[],"note":"least risk"},{"by":"player","open":[[3,2]],"mark":[],"note":"least risk"},{"by":"player","open":[[3,3]],"mark":[],"note":"least risk"},{"by":"player","open":[[4,1]],"mark":[],"note":"least risk"},{"by":"player","open":[[5,3]],"mark":[],"note":"least risk"}]}
');
INSERT INTO "moves" VALUES(1,0,'{"format":"minesat-game","version":4,"rows":["....*",".....","*....",".....","..*.*"],"first":[1,1],"moves":[{"by":"start","open":[[1,1]],"mark":[]},{"by":"clue","open":[[4,1]],"mark":[[1,5],[3,1]]},{"by":"clue","open":[[5,1],[5,2],[5,4]],"mark":[[5,3],[5,5]]}]}
');
INSERT INTO "moves" VALUES(1,1,'{"format":"minesat-game","version":4,"rows":["....*",".....","*....",".....","..*.*"],"first":[1,1],"moves":[{"by":"player","open":[[1,1]],"mark":[]},{"by":"player","open":[[4,1]],"mark":[],"note":"least risk"},{"by":"player","open":[[5,1]],"mark":[],"note":"least risk"},{"by":"player","open":[[5,4]],"mark":[],"note":"least risk"}]}
');
CREATE TABLE outages (game INTEGER, arm INTEGER, reason TEXT, PRIMARY KEY (game, arm));
CREATE TABLE run (settings TEXT NOT NULL);
INSERT INTO "run" VALUES('{"kind": "compare", "seed": 3, "adjust": false, "layouts": null, "sequential": false, "tightest_at": 800, "on_illegal": "stop", "move_timeout": null, "version": "0.1.0", "signature": "547b3482", "arms": [{"label": "safest", "name": "safest", "swept": null, "width": 5, "height": 5, "mines": 4, "rule": "classic", "first": [1, 1], "agent": {"strategy": "safest", "prover": "count", "encoding": "binomial", "solver": null, "counter": "auto", "count_budget": 4000000, "endgame": null, "epsilon": 0.8, "delta": 0.2, "counter_seed": 1, "style": "plain"}, "also_swept": null}, {"label": "noter:Least", "name": "noter:Least", "swept": null, "width": 5, "height": 5, "mines": 4, "rule": "classic", "first": [1, 1], "agent": {"name": "noter:Least", "digest": "cb096cb1d9ab"}, "also_swept": null}], "record": true, "stages": false}');
COMMIT;
