"""The tables of a stored run, and the one step that brings an older version up to date."""

import json
import sqlite3
from typing import Any

from minesat.solver.counting.counter import USUAL_SEED

VERSION = 4
# What each version did to the one before. A new run is made by them all.
CHANGES = {
    1: """
        CREATE TABLE run (settings TEXT NOT NULL);
        CREATE TABLE games (
            game INTEGER, arm INTEGER, seed INTEGER, won INTEGER, guesses INTEGER,
            estimated INTEGER, opened REAL, lost_row INTEGER, lost_column INTEGER, cpu_ms REAL,
            adjusted REAL, checked INTEGER, risks BLOB, start_steps INTEGER, clue_steps INTEGER,
            sat_steps INTEGER, total_steps INTEGER, count_steps INTEGER, guess_steps INTEGER,
            PRIMARY KEY (game, arm)
        ) WITHOUT ROWID""",
    2: """
        ALTER TABLE games ADD forfeit TEXT; ALTER TABLE games ADD reason TEXT;
        ALTER TABLE games ADD wall_ms REAL; ALTER TABLE games ADD clicks INTEGER;
        ALTER TABLE games ADD needless INTEGER; ALTER TABLE games ADD mine_clicks INTEGER;
        ALTER TABLE games ADD excess_risk REAL; ALTER TABLE games ADD missed_clue INTEGER;
        ALTER TABLE games ADD missed_sat INTEGER; ALTER TABLE games ADD missed_total INTEGER""",
    3: """
        ALTER TABLE games ADD mouse_clicks INTEGER; ALTER TABLE games ADD bbbv INTEGER;
        ALTER TABLE games ADD sat_queries INTEGER; ALTER TABLE games ADD sat_variables INTEGER;
        ALTER TABLE games ADD sat_clauses INTEGER; ALTER TABLE games ADD sat_conflicts INTEGER;
        ALTER TABLE games ADD sat_decisions INTEGER; ALTER TABLE games ADD sat_propagations INTEGER;
        CREATE TABLE ahead AS SELECT * FROM games WHERE 0;
        CREATE TABLE outages (game INTEGER, arm INTEGER, reason TEXT, PRIMARY KEY (game, arm));
        CREATE TABLE moves (game INTEGER, arm INTEGER, saved TEXT, PRIMARY KEY (game, arm))""",
    4: ";".join(
        f"ALTER TABLE {table} ADD {column}"
        for table in ("games", "ahead")
        for column in (
            *("checked_steps INTEGER DEFAULT 0", "needed_sat INTEGER", "needed_total INTEGER"),
            *("retries INTEGER", "input_tokens INTEGER", "output_tokens INTEGER"),
        )
    ),
}


def upgrade(database: sqlite3.Connection, version: int) -> None:
    """Version 0 is an empty file. Precondition: a transaction is open."""
    for later in range(version + 1, VERSION + 1):
        for statement in CHANGES[later].split(";"):
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {VERSION}")
    if not 0 < version < VERSION:
        return
    settings = _upgraded(json.loads(database.execute("SELECT settings FROM run").fetchone()[0]))
    database.execute("UPDATE run SET settings = ?", [json.dumps(settings)])
    # An external agent's safe clicks were stored as steps of model counting.
    external = [[number] for number, arm in enumerate(settings["arms"]) if "name" in arm["agent"]]
    for table in ("games", "ahead"):
        update = f"UPDATE {table} SET checked_steps = count_steps, count_steps = 0 WHERE arm = ?"
        database.executemany(update, external)


def _upgraded(settings: dict[str, Any]) -> dict[str, Any]:
    """With what the older versions left unsaid."""
    for number, arm in enumerate(settings["arms"], 1):
        label, agent = arm["label"], arm["agent"]
        if "name" not in agent:
            arm["agent"] = {**agent, "counter_seed": USUAL_SEED, "style": "plain"} | agent
        if "name" not in arm and settings["kind"] == "sweep":
            what, value = ("mines", arm["mines"]) if label.endswith("mines") else ("first", number)
            arm["name"] = agent.get("name") or agent.get("strategy")
            arm["swept"] = {"what": what, "value": value, "label": label}
        elif "name" not in arm:
            arm |= {"name": label, "swept": None}
    if settings["layouts"]:
        settings["layouts"].setdefault("digest", None)
    unsaid = {"tightest_at": None, "on_illegal": "stop", "move_timeout": None, "record": False}
    return unsaid | settings
