"""One folder for each lesson: its `exercises`, their `solutions`, and `figures` that teach no code."""
