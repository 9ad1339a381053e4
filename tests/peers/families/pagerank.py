"""PageRank, against NetworkX."""

import networkx as nx
import numpy as np

PROBLEMS = 120
# It bounds the sum of the errors of all the scores.
STOP = 1e-10
KINDS = ["sparse", "dense", "dangling", "one link", "ring", "star", "islands", "loops and repeats"]

UNSETTLED = "rounding keeps NetworkX from settling, so its Google matrix is solved directly"


def random_links(random, kind):
    nodes = int(random.choice([4, 12, 60, 300]))
    if kind == "one link":
        return np.array([[0, 1]])
    if kind == "ring":
        return np.column_stack([np.arange(nodes), np.roll(np.arange(nodes), 1)])
    if kind == "star":
        return np.column_stack([np.arange(1, nodes), np.zeros(nodes - 1, int)])
    links = random.integers(nodes, size=(nodes * (8 if kind == "dense" else 2), 2))
    if kind == "dangling":
        links[:, 0] //= 3
    if kind == "islands":
        links += nodes * random.integers(3, size=(len(links), 1))
    if kind == "loops and repeats":
        links = np.vstack([links, links[::3], links[::4, ::-1], links[::5, [0, 0]]])
    return links


def peer_scores(problem, graph, alpha):
    try:
        return nx.pagerank(graph, alpha, tol=2e-14 / len(graph), max_iter=10_000)
    except nx.PowerIterationFailedConvergence:
        problem.explain(UNSETTLED)
        # Adding 1 to every entry of I − Gᵀ states that the scores sum to 1.
        system = np.eye(len(graph)) - nx.google_matrix(graph, alpha).T + 1
        return dict(zip(graph, np.linalg.solve(system, np.ones(len(graph))), strict=True))


def check(problem):
    random = problem.random
    links = random_links(random, problem.in_turn(KINDS))
    links = np.char.add(problem.choose("", "page "), links.astype(str))
    directed, weighted = problem.chance(0.7), problem.chance(0.5)
    epsilon = problem.choose(0.15, 0.15, 0.01, 0.5, 0.9, 1)
    columns = {"source": links[:, 0], "target": links[:, 1]}
    settings = {"directed": directed, "epsilon": epsilon, "surfer_moves": 0}
    if weighted:
        unit, spread = problem.choose(1, 1e-40, 1e40), problem.choose(1, 6)
        columns["weight"] = unit * 10 ** random.uniform(-spread, spread, len(links))
        settings["weight"] = "weight"
        # A multigraph adds up the weights of a repeated link, as we do.
        graph = nx.MultiDiGraph() if directed else nx.MultiGraph()
        graph.add_weighted_edges_from(zip(*columns.values(), strict=True))
    else:
        graph = nx.DiGraph() if directed else nx.Graph()
        graph.add_edges_from(links)
    result = problem.run("pagerank", columns, **settings)
    if not result:
        return
    ranking = result["tables"]["ranking"]
    scores = peer_scores(problem, graph, 1 - epsilon)
    theirs = np.array([scores[node] for node in ranking["node"]])
    problem.equal("status", result["status"], "converged")
    problem.equal("nodes", sorted(ranking["node"]), sorted(graph))
    problem.close("scores", ranking["score"], theirs, 1, 1 / epsilon, STOP)
    problem.require(np.all(np.diff(theirs) < 2 * STOP), "the nodes are in order")
    missed = np.abs(theirs - ranking["score"]).sum()
    problem.require(missed < result["metrics"]["error_bound"] + 1e-11, "the error bound holds")
    if directed:
        dangling = sum(degree == 0 for _, degree in graph.out_degree)
        problem.equal("dangling nodes", result["metrics"]["dangling"], dangling)
