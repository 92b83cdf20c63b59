"""Install into fresh environments, from a wheel and from git, and use each far from the checkout.

python -m benchmarks.install

The working folder holds a loaders.py and a queries.py that fail if they are imported.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
USES = [
    "atlas up --max-states 3",
    "atlas lineage 24",
    "atlas simulate 24 --sessions 2 --out mouse.csv",
    "atlas fit mouse.csv",
    "atlas plot lineage 24 --out lineage.png",
    "python -m atlas show 24",
]


def try_out(source, folder):
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    tools, work = folder / "venv" / "bin", folder / "work"
    work.mkdir()
    for name in ("loaders.py", "queries.py"):
        (work / name).write_text("raise SystemExit('the wrong module was imported')")
    environment = {**os.environ, "ATLAS_HOME": str(folder / "home"), "PATH": str(tools)}
    options = {"cwd": work, "env": environment, "stdout": subprocess.DEVNULL, "check": True}
    subprocess.run([tools / "pip", "install", "--quiet", source], check=True)
    try:
        for use in USES:
            began = time.perf_counter()
            subprocess.run(use.split(), **options)
            print(f"  {time.perf_counter() - began:5.1f} s  {use}", flush=True)
    finally:
        subprocess.run(["atlas", "down"], **options)


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        build = ["-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, ROOT]
        subprocess.run([sys.executable, *build], check=True)
        sources = {"wheel": next(folder.glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}
        for kind, source in sources.items():
            print(f"from {kind}", flush=True)
            try_out(source, folder / kind)


if __name__ == "__main__":
    main()
