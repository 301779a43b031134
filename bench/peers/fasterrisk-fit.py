"""Fits FasterRisk once to each problem in a JSON file, and prints its CPU time and the totals of its best card."""
import json
import sys
import time
import types

import numpy as np

source, problems = sys.argv[1:]
# The package's own __init__ only asks for its installed version, which a source folder lacks.
sys.modules["fasterrisk"] = types.ModuleType("fasterrisk")
sys.modules["fasterrisk"].__path__ = [f"{source}/fasterrisk"]
from fasterrisk.fasterrisk import RiskScoreOptimizer


def conditions(column):
    """FasterRisk takes 0/1 columns, so a measure is cut at up to 20 quantiles."""
    values = np.unique(column)
    cuts = values if len(values) <= 20 else np.unique(np.quantile(column, np.arange(1, 21) / 21))
    return [column > cut for cut in cuts if cut < values[-1]]


results = []
for problem in json.load(open(problems)):
    x = np.array([own for column in problem["columns"] for own in conditions(np.array(column))], dtype=float).T
    y = 2.0 * np.array(problem["outcome"]) - 1
    start = time.process_time()
    optimizer = RiskScoreOptimizer(X=x, y=y, k=problem["lines"])
    optimizer.optimize()
    _, _, points = optimizer.get_models(0)
    results.append({"seconds": time.process_time() - start, "totals": (x @ points).tolist()})
print(json.dumps(results))
