// What the server sends, as agent/minesat/schemas/views.py makes it. Cells count from 1.

export type Cell = [row: number, column: number];

export interface Face {
  cell: Cell;
  role: string | null;
  shows: string;
  label: string;
  letter: string;
  need: number | null;
  group: number | null;
  risk: string | null;
  band: number | null;
}

export interface Point {
  opened: number;
  chance: number;
  exact: boolean;
  guess: boolean;
  mistake: boolean;
  move: number;
}

export interface Command {
  name: string;
  label: string;
  about: string;
  keys: string[];
  group: string;
  enabled: boolean;
  on: boolean | null;
  local: boolean;
}

export interface Request {
  do?: string;
  key?: string;
  with?: unknown[];
  about?: string;
}

export interface View {
  kind: string;
  board: string;
  title: string;
  index: number;
  length: number;
  rows: string[];
  total: number | null;
  mines_left: number | null;
  cut: string[];
  picture: { id: number; corrected: Cell[] } | null;
  cursor: Cell | null;
  focus: Cell | null;
  faces: Face[];
  outlines: { group: number; mines: number; badge: number[]; edges: string; links: string }[];
  key: { sign: string; role: string; meaning: string }[];
  heading: string;
  lines: { spans: [text: string, role: string | null][]; depth: number; drawn: boolean }[];
  line: number | null;
  lesson: string | null;
  stages: { name: string; steps: number; state: string; note: string; command: string }[];
  knowledge: { text: string; kind: string; section: string; used: boolean; lit: boolean }[];
  lit: Cell[];
  methods: { name: string; about: string; value: string; options: string[] }[];
  rivals: { columns: [name: string, meaning: string][]; rows: string[][] } | null;
  chances: Point[];
  pace: { start: number; end: number; move: number; speed: number; slow: boolean }[];
  figures: [name: string, value: string][];
  clock: { seconds: number; rate: number } | null;
  ending: {
    won: boolean;
    seconds: number | null;
    new_best: boolean;
    verdict: string;
    mistakes: [move: number, missed: string][];
  } | null;
  right: boolean | null;
  answers: boolean[] | null;
  contents: string[];
  to_confirm: string[];
  editing: boolean;
  awaits_board: boolean;
  busy: boolean;
  thinking: boolean;
  preferences: {
    whole_argument: boolean;
    solver_view: boolean;
    speed: number;
    pause_on_guess: boolean;
    wide_knowledge: boolean;
  };
  commands: Command[];
  is_saved: boolean;
  unsaved: string | null;
}

export interface Message {
  seen?: number;
  view?: View | null;
  notices?: string[];
  progress?: string;
  problem?: string;
  about?: string;
}

export interface SavedGame {
  name: string;
  problem?: string;
  played: number;
  board: string;
  result: string;
  help: string[];
  seconds: number | null;
  solved: string;
}

export interface Trend {
  name: string;
  overall: string;
  values: (number | null)[];
  labels: string[];
}

export interface Level {
  level: string;
  variant: string;
  summary: string[];
  best_times: { time: number; day: string }[];
  periods: { from: string; to: string; games: number }[];
  trends: Trend[];
}

export interface Stats {
  read: number;
  files: number;
  summary: string[];
  damaged: string[];
  levels: Level[];
  drills: { topic: string; name: string; trend: string | null; summary: string }[];
  missed: { name: string; times: number; drill: string }[];
}
