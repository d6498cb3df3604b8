"""Time the lessons in real JupyterLab, against a figure redrawn by plain `interact` (Linux).

    python tools/time_lessons.py

Needs playwright and chromium. Prints a Markdown table, then the kernel's growth under long use.
"""

import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat
import psutil
from local_lab import NOTEBOOKS, chromium, command, local_lab, open_notebook
from playwright.sync_api import Locator, Page

HANDLES, PANELS = ".jp-OutputArea .noUi-handle", ".jp-OutputArea .widget-vbox:has(img)"
BASELINE = """
import matplotlib.pyplot as plt
from ipywidgets import interact
from lablib import LogisticRegression, datasets, metrics

credit = datasets.credit()
x, y = credit["balance"], credit["default"]
p = LogisticRegression().fit(x, y).predict_proba(x)[:, 1]
fpr, tpr, _ = metrics.roc_curve(y, p)

@interact(t=(0.0, 1.0, 0.01))
def draw(t=0.2):
    _, (left, middle, right) = plt.subplots(1, 3, figsize=(8.6, 3.3))
    left.hist([p[y == 0], p[y == 1]], bins=40, density=True)
    left.axvline(t)
    middle.imshow(metrics.confusion_matrix(y, p >= t))
    right.plot(fpr, tpr, "-", (p[y == 0] >= t).mean(), (p[y == 1] >= t).mean(), "o")
    plt.show()
"""
# Use a slider, menu or button; give the milliseconds until a new picture has loaded, or null.
USE = """(control, key) => new Promise(done => {
  const start = performance.now(), timer = setTimeout(() => done(null), 1500);
  const loaded = () => { clearTimeout(timer); done(performance.now() - start); };
  control.closest('.jp-Cell').addEventListener('load', loaded, {capture: true, once: true});
  if (control.tagName === 'BUTTON') control.click();
  else if (control.tagName === 'SELECT') {
    control.selectedIndex = (control.selectedIndex + 1) % control.length;
    control.dispatchEvent(new Event('change', {bubbles: true}));
  } else control.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
})"""
WATCH = """() => {
  for (const kind of ['mousemove', 'load'])
    document.addEventListener(kind, () => window['last ' + kind] = performance.now(), true);
}"""


def use(control: Locator, keys: list[str]) -> list[float]:
    control.scroll_into_view_if_needed()
    times = []
    for key in keys:
        time.sleep(0.1)
        times.append(control.evaluate(USE, key))
    return [ms for ms in times if ms is not None]


def slider_times(page: Page) -> list[float]:
    keys = ["ArrowLeft", "ArrowRight"] * 3
    return [median(use(handle, keys)) for handle in page.locator(HANDLES).all()]


def lag_after_drag(panel: Locator) -> float:
    """Swing the first slider to and fro for two seconds; time the last picture's arrival."""
    panel.locator(".noUi-handle").first.hover()
    page, track = panel.page, panel.locator(".noUi-base").first.bounding_box()
    assert track
    page.mouse.down()
    end, moves = time.perf_counter() + 2, 0
    while time.perf_counter() < end:
        moves += 1
        page.mouse.move(track["x"] + track["width"] * abs(moves % 8 - 4) / 4, track["y"])
    time.sleep(0.6)
    page.mouse.up()
    return max(page.evaluate("window['last load'] - window['last mousemove']"), 0)


def newest_kernel(server: dict) -> psutil.Process:
    return max(psutil.Process(server["pid"]).children(), key=psutil.Process.create_time)


def peak_megabytes(kernel: psutil.Process) -> float:
    status = Path(f"/proc/{kernel.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def report_lesson(page: Page, server: dict, name: str) -> list[float]:
    start = time.perf_counter()
    command(page, "notebook:run-all-cells")
    row = [name, f"{time.perf_counter() - start:.1f} s"]
    row.append(f"{peak_megabytes(newest_kernel(server)):.0f} MB")
    time.sleep(2)
    page.evaluate(WATCH)
    sliders, panels = slider_times(page), page.locator(PANELS)
    drags = [lag_after_drag(panel) for panel in panels.all()]
    others = [ms for item in panels.locator("select, button").all() for ms in use(item, [""])]
    if sliders:
        row += [
            f"{ms:.0f} ms" for ms in (median(sliders), max(sliders), median(others), max(drags))
        ]
    print("|", " | ".join(row), "|", flush=True)
    return sliders


def report_growth(page: Page, server: dict) -> None:
    command(page, "notebook:run-all-cells")
    kernel, handle = newest_kernel(server), page.locator(HANDLES).first
    handle.click()  # this also selects the slider's cell
    sizes = [kernel.memory_info().rss]
    for move in range(1000):
        handle.evaluate(USE, "ArrowRight" if move % 20 < 10 else "ArrowLeft")
    sizes.append(kernel.memory_info().rss)
    for _ in range(2):
        for _ in range(25):
            command(page, "notebook:run-cell")
        sizes.append(kernel.memory_info().rss)
    megabytes = ", ".join(f"{size / 1e6:.0f}" for size in sizes)
    print(f"MB after Run All, 1,000 moves, 25 re-runs of the cell and 50: {megabytes}")


def main() -> None:
    with tempfile.TemporaryDirectory() as home, local_lab(Path(home)) as lab, chromium() as browser:
        baseline = nbformat.read(NOTEBOOKS / "00_start_here.ipynb", as_version=4)
        baseline.cells = [nbformat.v4.new_code_cell(BASELINE)]
        nbformat.write(baseline, Path(lab["root_dir"]) / "baseline.ipynb")
        with open_notebook(browser, lab, "baseline.ipynb") as page:
            command(page, "notebook:run-all-cells")
            time.sleep(2)
            (plain,) = slider_times(page)
        print(
            "| Lesson | Run All | Peak | Median slider | Slowest | Menu or button | After a drag |"
        )
        print("|---" * 7 + "|")
        times = []
        for path in sorted(NOTEBOOKS.glob("*.ipynb")):
            with open_notebook(browser, lab, path.name) as page:
                times += report_lesson(page, lab, path.name[:2])
        print(f"\nPlain interact: {plain:.0f} ms. {len(times)} sliders: ", end="")
        print(f"median {plain / median(times):.1f}×, slowest {plain / max(times):.1f}×")
        shutil.copy(NOTEBOOKS / "08_evaluation.ipynb", Path(lab["root_dir"]) / "again.ipynb")
        report_growth(open_notebook(browser, lab, "again.ipynb"), lab)


if __name__ == "__main__":
    main()
