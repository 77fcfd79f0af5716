"""Load lesson 12's pretrained models, or say what is missing."""

from typing import Any


class ModelMissing(RuntimeError):
    """The optional extra, or the model's files, could not be had."""

    def _render_traceback_(self) -> list[str]:  # a notebook shows this in place of the traceback
        return [f"ModelMissing: {self}"]


def load_chronos(name: str) -> Any:
    """Any pipeline of the chronos library, from Hugging Face or a folder; or `ModelMissing`, with advice."""
    try:
        from chronos import BaseChronosPipeline
        from huggingface_hub.utils import logging as hub_logging
        from safetensors import SafetensorError
        from transformers.utils import logging
    except ImportError as error:
        raise ModelMissing(
            "This lesson needs the optional extra `pretrained`. In a checkout, start JupyterLab with\n"
            "    uv run --extra pretrained jupyter lab notebooks\n"
            "Elsewhere, such as on Colab, run this in a new cell, and then run the lesson again:\n"
            "    from helpers.install import install_missing; install_missing('pretrained')"
        ) from error
    logging.disable_progress_bar()
    hub_logging.set_verbosity_error()  # offline, it reports each attempt to connect
    try:
        return BaseChronosPipeline.from_pretrained(name)
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).partition("\n")[0][:200]
        raise ModelMissing(
            f"No Chronos model could be loaded from {str(name)!r}. Check the name, connect to the internet\n"
            "and run the cell again; after one download it works offline. Or copy the model's folder, with\n"
            "config.json and model.safetensors, from another computer, and put its path among the\n"
            "parameters. If your home folder is read-only, set the variable HF_HOME to a writable one\n"
            f"before you start Jupyter.\nThe library said: {cause}"
        ) from error
