"""The commands that hand out lessons, handouts and homework, and the deck's JupyterLab extension."""
