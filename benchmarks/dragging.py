"""From slider to picture, in JupyterLab in Chromium, beside a plain `interact` redraw."""

import sys
import tempfile
from pathlib import Path

from timing import HEADING

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browsing import chromium, new_page, open_notebook, started_lab  # noqa: E402

SITES = "R = fl.similarity(fl.datasets.load('pollution'), c=0.1)\n"
CLOUDS = "P = fl.agglomerate(fl.datasets.blobs(3, 200)[0], preset='paper')\n"
# Each explorer, and the same panels redrawn by interact.
CASES = {
    "`cuts`, five sites": (
        SITES + "fl.explore.cuts(R)",
        SITES + "tree = fl.hierarchy(R)\ndef draw(k=2):\n"
        "    a, b, c = plt.subplots(1, 3, figsize=(11, 4.2), layout='constrained')[1]\n"
        "    v = tree.levels[k]\n"
        "    fl.plot.heatmap(R, a, level=v); fl.plot.graph(R, b, level=v)\n"
        "    fl.plot.dendrogram(tree, c, level=v); plt.show()",
    ),
    "`iterations`, 600 points": (
        CLOUDS + "fl.explore.iterations(P, start=2)",
        CLOUDS + "def draw(k=2):\n"
        "    a, b = plt.subplots(1, 2, figsize=(10, 4.6), layout='constrained')[1]\n"
        "    fl.plot.partition(P.at(k), a)\n"
        "    b.plot([len(s.centers) for s in P.history]); plt.show()",
    ),
    "`workbench`, five sites": ("fl.explore.workbench()", None),
}
# Press the keys, and time from the last of them until the last new picture is decoded.
PRESS = """async ([keys, quiet]) => {
    const area = document.querySelector(".jp-OutputArea");
    const visible = () => [...area.querySelectorAll("img")].find(x => x.checkVisibility());
    let seen = visible().src, shown = null, began;
    const watch = setInterval(async () => {
        const image = visible();
        if (image && image.src !== seen) {
            seen = image.src;
            await image.decode().catch(() => {});
            shown = performance.now();
        }
    }, 1);
    for (const key of keys) {
        await new Promise(done => setTimeout(done, 16));
        began = performance.now();
        const slider = area.querySelector("input[type=range]");
        if (slider) {
            slider.stepUp(key === "ArrowRight" ? 1 : -1);
            slider.dispatchEvent(new Event("input"));
        } else {
            const press = new KeyboardEvent("keydown", {key, bubbles: true});
            area.querySelector(".noUi-handle").dispatchEvent(press);
        }
    }
    const settled = () => shown > began && performance.now() - shown > quiet;
    while (!settled() && performance.now() - began < 5000)
        await new Promise(done => setTimeout(done, 5));
    clearInterval(watch);
    return (shown - began) / 1000;
}"""


def suite():
    print(HEADING)
    with (
        tempfile.TemporaryDirectory() as home,
        started_lab(Path(home)) as lab,
        chromium() as browser,
    ):
        page = new_page(browser)

        def measure(name, code):
            open_notebook(page, lab, name, code)
            page.wait_for_selector(".noUi-handle, .fl-controls input", timeout=90_000)
            page.wait_for_timeout(6000 if "workbench" in code else 300)  # It draws frames ahead.
            keys = ["ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft"]
            step = max(page.evaluate(PRESS, [[key], 50]) for key in keys * 5)
            burst = keys * 10 + ["ArrowLeft"]  # It ends on a picture that it has not shown yet.
            lag = page.evaluate(PRESS, [burst, 1000])
            assert lag > 0, f"{name}: the last picture never came."
            return step, lag

        for number, (job, (ours, plain)) in enumerate(CASES.items()):
            mine, theirs = measure(f"ours{number}", ours), None
            if plain:
                imports = "import ipywidgets\nfrom matplotlib import pyplot as plt\n"
                theirs = measure(
                    f"plain{number}", f"{imports}{plain}\nw = ipywidgets.interact(draw, k=(0, 4))"
                )
            for k, what in enumerate(["slowest of 20 steps", "lag after 41 quick steps"]):
                ratio = f"{theirs[k] / mine[k]:.2g}×" if theirs else ""
                peer = f"`interact`, {theirs[k]:.3g}" if theirs else ""
                print(f"| {job}: {what} | {mine[k]:.3g} | {peer} | {ratio} |", flush=True)
