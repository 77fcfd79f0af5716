// A saved slider has lost its link to the figure below it, so it opens as the text that says to run its cell.
const WIDGET = "application/vnd.jupyter.widget-view+json";

function dropSavedWidgets(model) {
  const cells = [...model.cells].filter((cell) => cell.type === "code");
  if (!cells.some((cell) => cell.sharedModel.source.includes("helpers.setup()"))) return; // not a lesson
  const wasDirty = model.dirty;
  for (const cell of cells) {
    const outputs = cell.outputs.toJSON();
    if (outputs.some((output) => output.data?.[WIDGET])) {
      outputs.forEach((output) => delete output.data?.[WIDGET]);
      cell.outputs.fromJSON(outputs);
    }
  }
  model.dirty = wasDirty;
}

export const plugin = {
  id: "forecasting-course:reopening",
  autoStart: true,
  activate(app) {
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(_panel, context) {
        if (!context.isReady) context.ready.then(() => dropSavedWidgets(context.model));
      },
    });
  },
};
