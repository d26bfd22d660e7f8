// What the server sends, as agent/minesat/wire/views.py makes it. Cells count from 1.

export type Cell = [row: number, column: number];

export interface Face {
  cell: Cell;
  role: string | null;
  shows: string;
  label: string;
  letter: string;
  need: number | null;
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

export interface View {
  kind: string;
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
  key: { sign: string; role: string; meaning: string }[];
  heading: string;
  lines: { spans: [text: string, role: string | null][]; depth: number; drawn: boolean }[];
  link: number | null;
  lesson: string | null;
  ladder: [rung: string, job: string, state: string][];
  rivals: { columns: [name: string, meaning: string][]; rows: string[][] } | null;
  course: Point[];
  pace: { start: number; end: number; move: number; speed: number; slow: boolean }[];
  figures: [name: string, value: string][];
  clock: { seconds: number; rate: number } | null;
  won: boolean | null;
  running: boolean;
  delay: number | null;
  speed: number;
  as_solver: boolean;
  pause_on_guess: boolean;
  notices: string[];
  unsaved: string | null;
}

export interface Message {
  seen?: number;
  view?: View | null;
  ending?: string[];
  problem?: string;
  about?: string;
}

export interface KeptGame {
  name: string;
  problem?: string;
  played: number;
  board: string;
  result: string;
  helped: boolean;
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
  summary: string[];
  periods: { from: string; to: string; games: number }[];
  trends: Trend[];
}

export interface Stats {
  read: number;
  files: number;
  summary: string[];
  damaged: string[];
  levels: Level[];
  missed: { name: string; times: number; drill: string }[];
}
