PRAGMA application_id = 1297301844;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games (
    game INTEGER, arm INTEGER, seed INTEGER, won INTEGER, guesses INTEGER, estimated INTEGER,
    opened REAL, lost_row INTEGER, lost_column INTEGER, cpu_ms REAL, adjusted REAL,
    checked INTEGER, risks BLOB, start_steps INTEGER, clue_steps INTEGER, sat_steps INTEGER,
    total_steps INTEGER, count_steps INTEGER, guess_steps INTEGER,
    PRIMARY KEY (game, arm)
) WITHOUT ROWID;
INSERT INTO "games" VALUES(0,0,3316356330981164,1,2,0,1.0,NULL,NULL,3.31652999999987319057e-01,NULL,1,X'2E9049F10299B43F238E9051B761B33F',1,4,0,0,1,2);
INSERT INTO "games" VALUES(1,0,8232782446381918,1,1,0,1.0,NULL,NULL,1.67798999999968501128e-01,NULL,0,X'9EEE3DAD420CBC3F',1,6,0,0,2,1);
INSERT INTO "games" VALUES(2,0,6644604159053408,0,2,0,8.45070422535211251968e-02,9,1,0.0775749999999964,NULL,0,X'9EEE3DAD420CBC3FE2067A1F1CE3B93F',1,0,0,0,1,2);
INSERT INTO "games" VALUES(3,0,4744253937173237,0,2,0,9.85915492957746497637e-01,8,1,0.105457000000031,NULL,0,X'35B0774C0DECBD3F000000000000E03F',1,3,0,0,2,2);
INSERT INTO "games" VALUES(4,0,7844494102954147,1,1,0,1.0,NULL,NULL,9.75349999999819416984e-02,NULL,0,X'333333333333B33F',1,4,0,0,2,1);
INSERT INTO "games" VALUES(5,0,6236995356031757,1,0,0,1.0,NULL,NULL,3.94580000000477326693e-02,NULL,0,X'',1,5,0,0,0,0);
INSERT INTO "games" VALUES(6,0,1710772258176308,1,0,0,1.0,NULL,NULL,3.18870000000082143287e-02,NULL,0,X'',1,2,0,0,0,0);
INSERT INTO "games" VALUES(7,0,4190081094612046,1,0,0,1.0,NULL,NULL,5.41300000000410896916e-02,NULL,0,X'',1,6,0,0,1,0);
CREATE TABLE run (settings TEXT NOT NULL);
INSERT INTO "run" VALUES('{"kind": "eval", "seed": 1, "adjust": false, "layouts": null, "sequential": false, "version": "0.1.0", "signature": "0bdef34e", "arms": [{"label": "safest", "width": 9, "height": 9, "mines": 10, "rule": "classic", "first": [1, 1], "strategy": "safest", "prover": "count", "agent": {"strategy": "safest", "prover": "count", "encoding": "binomial", "solver": null, "counter": "auto", "count_budget": 4000000, "endgame": null, "epsilon": 0.8, "delta": 0.2}}]}');
COMMIT;
