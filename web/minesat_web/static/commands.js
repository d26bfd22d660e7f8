// What can be done in each kind of session. The buttons, the keys and their help all come from here.

/** @import { View } from "./view.js" */

/**
 * `does` names a session's action, or else one of the page's own, which desk.js lists.
 * @typedef {object} Command
 * @property {string} name
 * @property {string[]} keys
 * @property {[string, ...unknown[]]} does
 * @property {"transport" | "button"} [place] where its button goes, if it has one
 * @property {string} [icon]
 * @property {(view: View) => boolean} [when] it can be used
 * @property {(view: View) => boolean} [on] for one that toggles
 */

/**
 * @param {string} name
 * @param {string} keys with spaces between
 * @param {Command["does"]} does
 * @param {Partial<Command>} more
 * @returns {Command}
 */
const key = (name, keys, does, more = {}) => ({ name, keys: keys.split(" "), does, ...more });
/** @type {typeof key} */
const button = (name, keys, does, more) => key(name, keys, does, { place: "button", ...more });
/** @type {typeof key} */
const transport = (name, keys, does, more) =>
  key(name, keys, does, { place: "transport", ...more });

/** @param {string} prefix */
const arrows = (prefix) => [
  key("Cursor left", `${prefix}ArrowLeft`, ["cursor", 0, -1]),
  key("Cursor right", `${prefix}ArrowRight`, ["cursor", 0, 1]),
  key("Cursor up", `${prefix}ArrowUp`, ["cursor", -1, 0]),
  key("Cursor down", `${prefix}ArrowDown`, ["cursor", 1, 0]),
];

/**
 * @param {string} back
 * @param {string} on
 * @param {Command[]} middle
 */
const stepping = (back, on, ...middle) => [
  transport("To the start", "Home", ["go", -1], { icon: "first" }),
  transport("Back a step", back, ["step", -1], { icon: "back" }),
  ...middle,
  transport("On a step", on, ["step", 1], { icon: "on" }),
  transport("To the end", "End", ["go", Number.MAX_SAFE_INTEGER], { icon: "last" }),
];

/** @param {View} view */
const hasGuess = (view) => view.rivals !== null;
const GUESSING = [
  button("Think longer", "i", ["think"], {
    when: hasGuess,
    on: (view) => view.delay !== null && !view.running,
  }),
  button("Outcomes", "o", ["show_outcome"], { when: hasGuess }),
  key("The next rival's outcomes", "O", ["show_rival"]),
];
const RUNNING = [
  ...stepping(
    "ArrowLeft [",
    "ArrowRight ]",
    transport("Run or pause", "Space", ["toggle_running"], { icon: "run", on: (v) => v.running }),
  ),
  transport("Slower", "-", ["change_speed", -1]),
  transport("Faster", "+ =", ["change_speed", 1]),
  ...arrows("Shift+"),
  key("The next line of the proof", "ArrowDown", ["walk", 1]),
  key("The line before", "ArrowUp", ["walk", -1]),
];
const SOLVER = button("Solver's view", "v", ["toggle_solver_view"], { on: (v) => v.as_solver });
const NEW_GAME = key("New game", "n N F2", ["next_seed"]);
const BOARD = button("Board…", "b", ["choose_board"]);
const SAVE = button("Save", "S", ["save"]);
const QUIZ = [
  ...arrows(""),
  key("Choose, or go on", "Enter Space", ["choose"]),
  key("Flag", "f", ["flag"]),
  button("Answer", "i", ["show_solution"]),
  SOLVER,
];

/** @type {Record<string, Command[]>} */
const OF_KIND = {
  play: [
    ...arrows(""),
    key("Open, or chord", "Enter Space", ["click", "open"]),
    key("Flag", "f", ["click", "flag or chord"]),
    NEW_GAME,
    button("Hint", "i", ["hint"]),
    button("Undo", "u", ["undo"], { when: (view) => view.index > 0 }),
    button("Flag mode", "m", ["flag_mode"]),
    button("Hand over", "a", ["hand_over"]),
    BOARD,
    SAVE,
    key("Explain the cursor's cell", "w", ["ask"]),
  ],
  watch: [
    ...RUNNING,
    button("Next idea", "d", ["seek_idea", 1]),
    button("Next guess", "g", ["seek", "guess"]),
    SOLVER,
    ...GUESSING,
    button("Take over", "t", ["take_over"], { when: (view) => view.won === null }),
    button("Stop at guesses", "p", ["toggle_pause_on_guess"], { on: (v) => v.pause_on_guess }),
    BOARD,
    SAVE,
    NEW_GAME,
  ],
  review: [
    ...RUNNING,
    button("Next mistake", "m", ["seek_mistake", 1]),
    key("The mistake before", "M", ["seek_mistake", -1]),
    button("Clicks", "E", ["look_at_clicks"]),
    button("Slow stretch", "p", ["seek_slow"], { when: ({ pace }) => pace.some((s) => s.slow) }),
    button("Try again", "t", ["try_again"], { when: (view) => view.index < view.length }),
    button("Better move", "Enter", ["reveal"], { when: (view) => view.index < view.length }),
    ...GUESSING,
    SOLVER,
    button("Undo", "u", ["undo"], { when: (view) => view.index > 0 }),
    key("Play on from here, in a copy", "T", ["play_on"]),
    BOARD,
    SAVE,
    NEW_GAME,
  ],
  position: [
    ...stepping("[", "]"),
    ...arrows(""),
    ...[..."012345678"].map((clue) => key("Type a clue", clue, ["type", clue])),
    key("Type a hidden cell", "Space", ["type", "?"]),
    key("Type a flag", "f", ["type", "F"]),
    key("Type a known mine", "*", ["type", "*"]),
    key("Type a wall", "/", ["type", "/"]),
    key("The next row, or keep a doubtful cell", "Enter", ["next_row"]),
    key("Rub out", "Backspace", ["rub_out"]),
    ...GUESSING,
    SOLVER,
    button("Undo", "z", ["undo"]),
    button("Keep as read", "a", ["accept_reading"], {
      when: (view) => view.faces.some((face) => face.role === "unsure"),
    }),
    button("Hide picture", "p", ["hide_picture"], { when: (view) => view.picture !== null }),
    button("I hit this mine", "H", ["name_hit"]),
    button("Blank board…", "b", ["choose_board"]),
    SAVE,
  ],
  drill: [
    button("Next", "n", ["go_on"]),
    ...QUIZ,
    button("Flag mode", "m", ["flag_mode"]),
    button("Lessons", "L", ["open_lesson"]),
    button("Topic…", "b", ["choose_board"]),
  ],
  retry: [button("To the review", "Escape", ["go_on"]), ...QUIZ],
  clicks: [
    ...stepping("ArrowLeft [", "ArrowRight ] Space"),
    button("Shortest play", "p", ["show_plan"]),
    button("To the review", "Escape E", ["go_on"]),
  ],
  plan: [...stepping("ArrowLeft [", "ArrowRight ] Space"), button("Close", "Escape", ["go_on"])],
  lesson: [
    button("Previous", "ArrowLeft", ["turn", -1]),
    button("Next", "ArrowRight", ["turn", 1]),
    button("Close", "Escape Enter L", ["open_lesson"]),
  ],
};

const EVERYWHERE = [
  key("The next line of the proof", ".", ["walk", 1]),
  key("The line before", ",", ["walk", -1]),
  key("A lesson on this pattern", "L", ["open_lesson"]),
  key("Stop solving, and go back to the step", "Escape", ["stop"]),
  key("The board that you left", "P", ["back"]),
  key("These keys", "?", ["show_keys"]),
];

/** @param {string} kind */
export const commandsOf = (kind) => [...(OF_KIND[kind] ?? []), ...EVERYWHERE];
