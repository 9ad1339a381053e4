"""R-hat, effective sample sizes and the Monte Carlo error of our own draws, against ArviZ."""

import arviz
import numpy as np

from comparison import matrix

PROBLEMS = 100
# Our normal scores are good to ten digits.
STOP = 1e-9
TARGETS = ["gaussian", "double-well", "banana", "mixture", "funnel"]

STUCK = "diagnostics are withheld, as some chain never moved"
ONE_CHAIN = "R-hat is withheld for one chain, by ArviZ too"
EMPTY_TAIL = "the tail ESS is withheld where a tail holds no draw; ArviZ takes that tail's as N"


def has_empty_tail(draws):
    low, high = np.quantile(draws, [0.05, 0.95])
    half = draws.shape[1] // 2
    halves = np.append(draws[:, :half], draws[:, -half:])
    return halves.max() <= high or halves.min() > low


def check(problem):
    chains = problem.choose(1, 2, 4, 4, 7)
    result = problem.run(
        "mcmc",
        target=problem.in_turn(TARGETS),
        sampler=problem.choose("metropolis", "mala", "hmc", "tempering"),
        step_size=problem.choose(0.01, 0.1, 0.3, 0.3, 1, 1, 3),
        chains=chains,
        burn_in=50,
        length=50 + problem.choose(11, 40, 301, 1000, 5001),
        list_draws=True,
    )
    if not result:
        return
    summary = result["tables"]["summary"]
    for which, column in enumerate(matrix(result["tables"]["draws"], "variable_").T):
        draws = column.reshape(chains, -1)
        ours = {key: values[which] for key, values in summary.items()}
        size = np.abs(draws).max()
        problem.close("mean", ours["mean"], draws.mean(), scale=size)
        problem.close("deviation", ours["sd"], draws.std(ddof=1), scale=size)
        if np.any(np.ptp(draws, axis=1) == 0):
            problem.withheld("R-hat and ESS", [ours[k] for k in ("r_hat", "ess", "mcse")], STUCK)
            continue
        problem.close("bulk ESS", ours["ess"], arviz.ess(draws, method="bulk"), stop=STOP)
        condition = (size / draws.std()) ** 2 + draws.size
        problem.close("MCSE", ours["mcse"], arviz.mcse(draws, method="mean"), condition=condition)
        if chains == 1:
            problem.withheld("R-hat", [ours["r_hat"], arviz.rhat(draws)], ONE_CHAIN)
        else:
            problem.close("R-hat", ours["r_hat"], arviz.rhat(draws), stop=STOP)
        if has_empty_tail(draws):
            problem.withheld("tail ESS", ours["ess_tail"], EMPTY_TAIL)
        else:
            tail = arviz.ess(draws, method="tail", prob=(0.05, 0.95))
            problem.close("tail ESS", ours["ess_tail"], tail, condition=draws.size)
