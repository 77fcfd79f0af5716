// jupyterlab-deck moves by cells, and only while the notebook has the focus. This moves by slides, always.
import { fit, moveOf } from "./slides.js";

const isPresenting = () => document.body.dataset.jpDeckMode === "presenting";
const typeOf = (cell) => cell.model.getMetadata("slideshow")?.slide_type;
const isShown = (cell) => !["notes", "skip"].includes(typeOf(cell));

function move(notebook, slides) {
  const first = notebook.widgets.findIndex(isShown);
  const isStart = (cell, at) => at === first || ["slide", "subslide", "fragment"].includes(typeOf(cell));
  const starts = notebook.widgets.flatMap((cell, at) => (isStart(cell, at) ? [at] : []));
  const current = starts.findLastIndex((at) => at <= notebook.activeCellIndex);
  notebook.mode = "command";
  notebook.deselectAll();
  notebook.activeCellIndex = starts[Math.min(Math.max(current + slides, 0), starts.length - 1)];
  notebook.activate();
}

function onKey(notebook, event) {
  const within = (selector) => event.target.closest?.(selector);
  if (within(".jp-Dialog")) return;
  const typing = within(".cm-editor, input, textarea, [contenteditable=true]");
  const sliding = within(".widget-slider") && /Arrow|Home|End/.test(event.key);
  if ((typing || sliding) && !event.key.startsWith("Page")) return;
  if (moveOf(event)) move(notebook, moveOf(event));
  else if (event.key === "c" && !event.ctrlKey && !event.metaKey) document.body.classList.toggle("course-code");
  else return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onClick(notebook, event) {
  const arrow = event.target.closest(".jp-Deck-Remote [class*=direction-]");
  if (!arrow) return;
  event.stopImmediatePropagation();
  move(notebook, arrow.className.includes("forward") ? 1 : -1);
}

// Shift+Enter goes to the next cell, and the deck shows nothing at all if that is a note.
function leaveNotes(notebook) {
  if (typeOf(notebook.activeCell) !== "notes") return;
  const next = notebook.widgets.findIndex((cell, at) => at > notebook.activeCellIndex && isShown(cell));
  if (next < 0) move(notebook, 0);
  else notebook.activeCellIndex = next;
}

function fitSlide(notebook) {
  const screen = notebook.node.querySelector(".jp-WindowedPanel-outer");
  const parts = notebook.node.querySelectorAll(
    ".jp-deck-mod-onscreen :is(.cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown)",
  );
  const isTooWide = (part) => part.scrollWidth > part.clientWidth + 1;
  const cells = notebook.node.querySelectorAll(".jp-deck-mod-onscreen");
  fit(cells, () => screen.scrollHeight > innerHeight || [...parts].some(isTooWide));
  screen.scrollTop = 0;
}

export const plugin = {
  id: "forecasting-course:presenting",
  autoStart: true,
  activate(app) {
    const href = new URL("slides.css", import.meta.url).href;
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    const inDeck = (action) => (event) => {
      const notebook = app.shell.currentWidget?.content;
      if (isPresenting() && notebook?.activeCell) action(notebook, event);
    };
    window.addEventListener("keydown", inDeck(onKey), true);
    window.addEventListener("click", inDeck(onClick), true);
    window.addEventListener("resize", inDeck(fitSlide));
    const toFirstSlide = inDeck((notebook) => move(notebook, -Infinity));
    new MutationObserver(toFirstSlide).observe(document.body, { attributeFilter: ["data-jp-deck-mode"] });

    app.docRegistry.addWidgetExtension("Notebook", {
      createNew({ content, revealed }) {
        const refit = () => requestAnimationFrame(inDeck(fitSlide));
        content.activeCellChanged.connect(() => queueMicrotask(inDeck(leaveNotes)));
        content.activeCellChanged.connect(refit);
        // Editors, equations and figures take their sizes some time after their slide is shown.
        revealed.then(() => new ResizeObserver(refit).observe(content.viewportNode));
      },
    });
  },
};
