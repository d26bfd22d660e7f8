"""Run the notebook, and store its output in it."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

if __name__ == "__main__":
    path = Path(__file__).with_name("sat-class.ipynb")
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, coalesce_streams=True, record_timing=False).execute()
    nbformat.write(notebook, path)
