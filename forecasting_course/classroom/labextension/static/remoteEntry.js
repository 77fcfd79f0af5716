// The entry point that JupyterLab expects of a prebuilt extension. The modules beside it need no build.
(() => {
  const folder = document.currentScript.src;
  const load = (name) => import(new URL(name, folder).href);
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["forecasting-course"] = {
    init() {},
    async get() {
      const modules = await Promise.all([load("presenting.js"), load("reopening.js")]);
      return () => ({ __esModule: true, default: modules.map((module) => module.plugin) });
    },
  };
})();
