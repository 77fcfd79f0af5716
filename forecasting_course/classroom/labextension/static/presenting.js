// jupyterlab-deck moves by cells, and leaves JupyterLab's keys at work. This moves by slides, and guards the lesson.
import { keepColumns } from "./columns.js";
import { fit, moveOf } from "./slides.js";

const EDITOR = ".cm-editor, :read-write";
const isPresenting = () => document.body.dataset.jpDeckMode === "presenting";
const typeOf = (cell) => cell.model.getMetadata("slideshow")?.slide_type;
const isShown = (cell) => !["notes", "skip"].includes(typeOf(cell));
const nextShown = (notebook) =>
  notebook.widgets.findIndex((cell, at) => at > notebook.activeCellIndex && isShown(cell));

const counter = Object.assign(document.createElement("div"), { className: "course-slide-number" });
let presented = null; // the notebook whose deck is open
let justRun = null; // the cell whose output Shift+Enter has stopped to show

// The position of each cell that starts a slide, and which of them the active cell belongs to.
function slidesOf(notebook, types = ["slide", "subslide", "fragment"]) {
  const first = notebook.widgets.findIndex(isShown);
  const starts = notebook.widgets.flatMap((cell, at) => (at === first || types.includes(typeOf(cell)) ? [at] : []));
  return { starts, current: Math.max(starts.findLastIndex((at) => at <= notebook.activeCellIndex), 0) };
}

function select(notebook, position) {
  notebook.mode = "command";
  notebook.deselectAll();
  notebook.activeCellIndex = position;
  notebook.activate();
}

function move(notebook, slides) {
  const { starts, current } = slidesOf(notebook);
  justRun = null;
  select(notebook, starts[Math.min(Math.max(current + slides, 0), starts.length - 1)] ?? 0);
}

// Shift+Enter. It leaves a slide only when there is nothing new to see on it.
function runCell(notebook, commands) {
  const cell = notebook.activeCell;
  const next = nextShown(notebook);
  const isLast = next < 0 || slidesOf(notebook).starts.includes(next);
  const isDone = notebook.mode === "command" && (cell === justRun || cell.model.type !== "code");
  if (isLast && isDone) return move(notebook, 1);
  justRun = cell;
  commands.execute("notebook:run-cell");
  select(notebook, isLast ? notebook.activeCellIndex : next);
}

function onKey(notebook, event, commands) {
  const within = (selector) => event.target.closest?.(selector);
  const { key, shiftKey, altKey } = event;
  const control = event.ctrlKey || event.metaKey;
  const isPlain = !control && !shiftKey && !altKey;
  if (within(".jp-Dialog, .lm-Menu")) return;
  if (key === "Enter" && shiftKey && !control && !altKey) runCell(notebook, commands);
  else if (within(EDITOR) && !key.startsWith("Page")) return;
  else if (within(".noUi-handle") && isPlain && /Arrow|Home|End/.test(key)) return;
  else if (moveOf(event)) move(notebook, moveOf(event));
  else if (key.toLowerCase() === "c" && !control) document.body.classList.toggle("course-code");
  else {
    // JupyterLab may save, run a cell in place, or interrupt. Any other key is the browser's alone.
    const isHarmless = !shiftKey && !altKey && (control ? ["s", "Enter"] : ["i"]).includes(key);
    if (!isHarmless) event.stopImmediatePropagation();
    return;
  }
  event.preventDefault();
  event.stopImmediatePropagation();
}

// The browser's own undo, cut and paste reach an editor even after it has been left.
function onEdit(_notebook, event) {
  if (document.activeElement.closest(EDITOR)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onClick(notebook, event) {
  const arrow = event.target.closest(".jp-Deck-Remote [class*=direction-]");
  if (!arrow) return;
  event.stopImmediatePropagation();
  move(notebook, arrow.className.includes("forward") ? 1 : -1);
}

// An editor's arrow keys can walk into a note, for which the deck shows nothing at all.
function leaveNotes(notebook) {
  if (typeOf(notebook.activeCell) !== "notes") return;
  if (nextShown(notebook) < 0) move(notebook, 0);
  else select(notebook, nextShown(notebook));
}

// Each browser tab remembers each lesson's slide. The active cell would not do: Run All leaves it at the end.
function keepPlace(notebook) {
  const name = `forecasting-course:slide:${notebook.parent.context.path}`;
  if (presented !== notebook) {
    presented = notebook;
    const kept = notebook.widgets.findIndex((cell) => cell.model.id === sessionStorage.getItem(name));
    select(notebook, Math.max(kept, 0));
    move(notebook, 0);
  }
  sessionStorage.setItem(name, notebook.activeCell.model.id);
  const { starts, current } = slidesOf(notebook, ["slide", "subslide"]);
  counter.textContent = `${current + 1} / ${starts.length}`;
}

function fitSlide(notebook) {
  const screen = notebook.node.querySelector(".jp-WindowedPanel-outer");
  const onSlide = (selector) => [...notebook.node.querySelectorAll(`.jp-deck-mod-onscreen ${selector}`)];
  onSlide(".jp-RenderedText:not([data-mime-type$=stderr]) pre").forEach(keepColumns);
  const parts = onSlide(":is(.cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown)");
  const isTooWide = (part) => part.scrollWidth > part.clientWidth + 1;
  fit(onSlide(""), () => screen.scrollHeight > innerHeight || parts.some(isTooWide));
  screen.scrollTop = 0;
}

export const plugin = {
  id: "forecasting-course:presenting",
  autoStart: true,
  activate(app) {
    const href = new URL("slides.css", import.meta.url).href;
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    document.body.append(counter);
    const inDeck = (action) => (event) => {
      const panel = app.shell.currentWidget;
      if (isPresenting() && panel?.content?.activeCell && panel.context.isReady) {
        action(panel.content, event, app.commands);
      }
    };
    const refit = () => requestAnimationFrame(inDeck(fitSlide));
    window.addEventListener("keydown", inDeck(onKey), true);
    for (const type of ["beforeinput", "cut", "paste"]) window.addEventListener(type, inDeck(onEdit), true);
    window.addEventListener("click", inDeck(onClick), true);
    window.addEventListener("resize", refit);
    new MutationObserver(() => {
      presented = null;
      inDeck(keepPlace)();
    }).observe(document.body, { attributeFilter: ["data-jp-deck-mode"] });
    app.shell.currentChanged?.connect(inDeck(keepPlace));

    app.docRegistry.addWidgetExtension("Notebook", {
      createNew({ content, revealed }) {
        content.activeCellChanged.connect(() => {
          queueMicrotask(inDeck(leaveNotes));
          queueMicrotask(inDeck(keepPlace));
          refit();
        });
        revealed.then(() => {
          inDeck(keepPlace)(); // after a reload, the deck is open before the lesson is
          // Editors, equations, figures and outputs take their sizes some time after their slide is shown.
          new ResizeObserver(refit).observe(content.viewportNode);
          content.model.contentChanged.connect(refit);
        });
      },
    });
  },
};
