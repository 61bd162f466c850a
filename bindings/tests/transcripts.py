"""Runs the programs that .ci/steps/bindings builds into the folder that BUILT names, and reads what they print."""

import json
import os
import subprocess
from pathlib import Path

BINDINGS = Path(__file__).parent.parent
BUILT = Path(os.environ["BUILT"])
WORLDS = Path(os.environ["WORLDS"])


def run(*command):
    return subprocess.run([str(part) for part in command], stdout=subprocess.PIPE, check=True, timeout=120).stdout


def in_one_style(fields):
    """Each language has its own letter case, and C# calls a page's `page` its `Number`."""
    keys = [key.lower().replace("_", "") for key in fields]
    return dict(zip(("page" if key == "number" else key for key in keys), fields.values(), strict=True))


def transcript_of(*command):
    return [json.loads(line, object_hook=in_one_style) for line in run(*command).splitlines()]


def named(transcript, wanted):
    return [value for name, value in transcript if name == wanted]
