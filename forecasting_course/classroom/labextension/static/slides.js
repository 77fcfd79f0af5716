// What a live deck and a saved page share: the keys, and making a slide fit the screen.

// How many slides each key moves. A clicker sends PageDown and PageUp, or the arrows.
const MOVES = {
  PageDown: 1, " ": 1, ArrowRight: 1, ArrowDown: 1, End: Infinity,
  PageUp: -1, ArrowLeft: -1, ArrowUp: -1, Home: -Infinity,
};

export function moveOf(event) {
  if (event.ctrlKey || event.altKey || event.metaKey) return 0;
  return event.shiftKey ? -Number(event.key === " ") : MOVES[event.key] ?? 0;
}

// Sizes in slides.css are multiples of --fit, which shrinks until nothing overflows.
export function fit(parts, overflows) {
  for (let percent = 100; percent >= 50; percent -= 5) {
    parts.forEach((part) => part.style.setProperty("--fit", percent / 100));
    if (!overflows()) break;
  }
}
