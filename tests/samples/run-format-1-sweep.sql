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
INSERT INTO "games" VALUES(0,0,3316356330981164,1,0,0,1.0,NULL,NULL,2.24712999999987506072e-01,NULL,1,X'',1,2,0,0,0,0);
INSERT INTO "games" VALUES(0,1,3316356330981164,1,3,0,1.0,NULL,NULL,3.112534,NULL,1,X'970D12C0422BC73F369093CC95F2BB3FEB6E5644A6EEB63F',1,5,0,0,3,3);
INSERT INTO "games" VALUES(1,0,8232782446381918,1,2,0,1.0,NULL,NULL,6.69023000000046330626e-01,NULL,0,X'B4FA5241AB2F953F1DA02E39B5268C3F',1,2,0,0,2,2);
INSERT INTO "games" VALUES(1,1,8232782446381918,1,1,0,1.0,NULL,NULL,3.43519999999986058725e-01,NULL,0,X'E651D1B716EBC53F',1,9,0,0,5,1);
INSERT INTO "games" VALUES(2,0,6644604159053408,1,0,0,1.0,NULL,NULL,4.30140000000078792652e-02,NULL,0,X'',1,2,0,0,0,0);
INSERT INTO "games" VALUES(2,1,6644604159053408,0,3,0,9.84848484848484861942e-01,1,8,7.9916600000001780657e-01,NULL,0,X'61B9A711967BBA3F6F810B5CE002973F000000000000E03F',1,6,0,0,1,3);
INSERT INTO "games" VALUES(3,0,4744253937173237,0,1,0,9.86842105263157853833e-01,8,1,1.14789999999975744771e-01,NULL,0,X'000000000000E03F',1,1,0,0,0,1);
INSERT INTO "games" VALUES(3,1,4744253937173237,0,2,0,9.84848484848484861942e-01,8,1,0.276771000000009,NULL,0,X'45175D74D145C73F000000000000E03F',1,7,0,0,1,2);
CREATE TABLE run (settings TEXT NOT NULL);
INSERT INTO "run" VALUES('{"kind": "sweep", "seed": 1, "adjust": false, "layouts": null, "sequential": false, "version": "0.1.0", "signature": "0bdef34e", "arms": [{"label": "5 mines", "width": 9, "height": 9, "mines": 5, "rule": "classic", "first": [1, 1], "strategy": "lookahead", "prover": "count", "agent": {"strategy": "lookahead", "prover": "count", "encoding": "binomial", "solver": null, "counter": "auto", "count_budget": 4000000, "endgame": null, "epsilon": 0.8, "delta": 0.2}}, {"label": "15 mines", "width": 9, "height": 9, "mines": 15, "rule": "classic", "first": [1, 1], "strategy": "lookahead", "prover": "count", "agent": {"strategy": "lookahead", "prover": "count", "encoding": "binomial", "solver": null, "counter": "auto", "count_budget": 4000000, "endgame": null, "epsilon": 0.8, "delta": 0.2}}]}');
COMMIT;
