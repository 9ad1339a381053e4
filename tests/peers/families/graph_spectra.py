"""Counts and spectra of undirected graphs, against NetworkX."""

import networkx as nx
import numpy as np

PROBLEMS = 56
GRAPHS = {
    "sparse": lambda nodes, seed: nx.gnm_random_graph(nodes, nodes, seed),
    "dense": lambda nodes, seed: nx.gnp_random_graph(nodes, 0.7, seed),
    "tree": lambda nodes, seed: nx.random_labeled_tree(nodes, seed=seed),
    "regular": lambda nodes, seed: nx.random_regular_graph(3, nodes, seed),
    "hubs": lambda nodes, seed: nx.barabasi_albert_graph(nodes, 2, seed),
    "bipartite": lambda nodes, seed: nx.bipartite.gnmk_random_graph(nodes, 5, 2 * nodes, seed),
    "equal cliques": lambda nodes, _: nx.caveman_graph(nodes // 2, 3),
}


def check(problem):
    make = GRAPHS[problem.in_turn(list(GRAPHS))]
    # A list of edges names no lone node.
    graph = nx.Graph(make(problem.choose(4, 10, 30, 120), problem.number).edges)
    edges = np.array(graph.edges)
    edges = problem.random.permutation(np.vstack([edges, edges[::3, ::-1]]))
    columns = {"source": edges[:, 0], "target": edges[:, 1]}
    result = problem.run("graph-spectra", columns, topic="spectrum")
    if not result:
        return
    counts = {
        "nodes": len(graph),
        "edges": graph.number_of_edges(),
        "components": nx.number_connected_components(graph),
        "triangles": sum(nx.triangles(graph).values()) // 3,
        "bipartite": nx.is_bipartite(graph),
    }
    for key, count in counts.items():
        problem.equal(key, result["metrics"][key], count)
    spectra = {
        "adjacency": np.sort(nx.adjacency_spectrum(graph).real)[::-1],
        "laplacian": np.sort(nx.laplacian_spectrum(graph)),
    }
    for key, values in spectra.items():
        problem.close(key, result["tables"]["spectrum"][key], values, scale=np.abs(values).max())
