"""What `multiprocessing` runs in a new interpreter in place of a script, to give it the ready names too."""

import os
from pathlib import Path

from .scripts import SCRIPT_VARIABLE, run_python

if __name__ == "__mp_main__":
    __file__ = os.environ[SCRIPT_VARIABLE]
    run_python(Path(__file__), globals())
