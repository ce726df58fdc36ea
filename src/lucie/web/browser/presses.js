/**
 * Presses that nobody meant: the second half of a double click, on whatever the first half has put
 * under the pointer; and a late press on something that has only just appeared.
 */

export const REPEAT_MS = 450;
const MOUSE_SLIP_PX = 8;
const FINGER_SLIP_PX = 30;
const CONTROLS = "button, a, summary, input, select, textarea";

/** @typedef {{x: number, y: number, time: number, control: Element}} Press */

/** @type {Map<number, Press>} by pointer, those that are still down and repeat nothing */
const begun = new Map();
/** @type {Press | undefined} the last one that was released where it began */
let first;
/** @type {"" | "repeat" | "stray"} a stray press repeats one that was made on something else */
let latest = "";
/** @type {{dialog: Element | null, time: number} | undefined} the last Enter or Space, and where */
let firstKey;
/** @type {WeakMap<Element, {clock: Animation, until: number}>} */
const resting = new WeakMap();

/** Whether the press that has just begun is the second half of a double click. */
export const isRepeat = () => latest === "repeat";

/** @param {Element} element */
export const isResting = (element) => resting.has(element);

/** Let an element, and all in it, take no press for a while. @param {HTMLElement} element @param {number} ms */
export function rest(element, ms) {
  const [before, until] = [resting.get(element), performance.now() + ms];
  if (!ms || (before && before.until >= until)) return;
  before?.clock.cancel();
  // An empty animation keeps time with the flights that it waits for, as a timer would not.
  const clock = element.animate(null, ms);
  resting.set(element, { clock, until });
  element.classList.add("resting");
  clock.onfinish = () => {
    resting.delete(element);
    element.classList.remove("resting");
  };
}

/** @param {PointerEvent} event @param {Press} press @param {number} [slip] */
function isNear({ clientX, clientY, pointerType }, { x, y }, slip) {
  slip ??= pointerType === "mouse" ? MOUSE_SLIP_PX : FINGER_SLIP_PX;
  return Math.hypot(clientX - x, clientY - y) <= slip;
}

/** @param {Event} event */
function controlOf(event) {
  const target = /** @type {Element} */ (event.target);
  // The table and the pad each judge their own quick presses.
  const whole = target.closest("label") ?? target.closest(".table, .pad");
  return whole ?? target.closest(CONTROLS) ?? target;
}

/** Count a press as one of its own, however soon and near it came. @param {PointerEvent} event */
export function beginAnew(event) {
  const { clientX: x, clientY: y, timeStamp: time } = event;
  const press = { x, y, time, control: controlOf(event) };
  latest = "";
  // WebKit never says that a right button has come up.
  if (event.button) first = press;
  else begun.set(event.pointerId, press);
}

/** @param {PointerEvent} event */
function down(event) {
  if (!first || event.timeStamp - first.time >= REPEAT_MS || !isNear(event, first))
    beginAnew(event);
  else latest = first.control === controlOf(event) ? "repeat" : "stray";
  if (latest === "stray") event.stopPropagation();
}

/** @param {PointerEvent} event */
function up(event) {
  const press = begun.get(event.pointerId);
  begun.delete(event.pointerId);
  if (!press) return;
  // A hasty click slides as far as a tap, and the mouse stays where it was let go.
  const tapped = event.type === "pointerup" && isNear(event, press, FINGER_SLIP_PX);
  const rested = event.pointerType === "mouse" && { x: event.clientX, y: event.clientY };
  first = tapped ? { ...press, ...rested, time: event.timeStamp } : undefined;
}

/** @param {MouseEvent} event */
function dropStray(event) {
  // A click with no count comes from a key or a screen reader.
  if (latest !== "stray" || !event.detail) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Enter or Space, held or struck twice, must not answer a dialog that it opened, nor fall through one. @param {KeyboardEvent} event */
function keyDown(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.key !== "Enter" && event.key !== " ") {
    firstKey = undefined;
    return;
  }
  const [dialog, time] = [target.closest("dialog"), event.timeStamp];
  const isSoon = firstKey && time - firstKey.time < REPEAT_MS;
  const isStray = isSoon && firstKey?.dialog !== dialog && !target.matches("[data-named]");
  if (!isStray && !event.repeat) firstKey = { dialog, time };
  else if (target.matches("button")) {
    event.preventDefault();
    // Space clicks as it comes up.
    if (!event.repeat)
      target.addEventListener("keyup", (up) => up.preventDefault(), { once: true });
  }
}

/** A browser draws its ring round a focus that a script gave, until a mouse is used. @param {boolean} isFinger */
const hideFocusRing = (isFinger) => document.documentElement.classList.toggle("touched", isFinger);

export function installPresses() {
  hideFocusRing(matchMedia("(hover: none)").matches);
  addEventListener("pointerdown", (event) => hideFocusRing(event.pointerType === "touch"), true);
  addEventListener("keydown", () => hideFocusRing(false), true);
  document.addEventListener("pointerdown", down, true);
  document.addEventListener("pointerup", up, true);
  document.addEventListener("pointercancel", up, true);
  document.addEventListener("mousedown", dropStray, true);
  document.addEventListener("click", dropStray, true);
  document.addEventListener("keydown", keyDown, true);
}
