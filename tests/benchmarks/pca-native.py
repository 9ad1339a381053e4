"""scikit-learn's PCA of the pictures on standard input. Prints its best time and its answer."""

import json
import sys
import time

import numpy
from sklearn.decomposition import PCA

columns, components, rounds = map(int, sys.argv[1:])
pixels = numpy.frombuffer(sys.stdin.buffer.read(), numpy.uint8).reshape(columns, -1)
table = numpy.ascontiguousarray(pixels.T, numpy.float64)

seconds = []
for _ in range(rounds):
    start = time.process_time()
    pca = PCA(components, svd_solver="covariance_eigh", copy=False)
    scores = pca.fit_transform(table)
    seconds.append(time.process_time() - start)

answer = {
    "seconds": min(seconds),
    "variances": pca.explained_variance_.tolist(),
    "loadings": pca.components_.tolist(),
    "firstScores": scores[0].tolist(),
}
json.dump(answer, sys.stdout)
