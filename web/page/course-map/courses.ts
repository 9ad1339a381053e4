// The course map, for the page and for docs/course-map.md. After a change, run `./lab docs`.

/** A lab's id, then the ids of its presets, with spaces between. */
type Scenes = string;
type TopicRow = [sections: string, name: string, ...scenes: Scenes[]];

export interface Topic {
  sections: string;
  name: string;
  labs: { lab: string; presets: string[] }[];
}

export interface Unit {
  title: string;
  topics: Topic[];
  /** For what no preset shows. */
  remark?: string;
}

export interface Course {
  title: string;
  author: string;
  units: Unit[];
}

function unit(title: string, rows: TopicRow[], remark?: string): Unit {
  const topics = rows.map(([sections, name, ...scenes]) => ({
    sections,
    name,
    labs: scenes.map((ids) => {
      const [lab = "", ...presets] = ids.split(" ");
      return { lab, presets };
    }),
  }));
  return { title, topics, remark };
}

const further = "Further";

const physics: Unit[] = [
  unit("Lecture 1: Ranking by repeated multiplication", [
    ["1.1", "Directions that a matrix keeps", "matrix eigenvectors rotation"],
    ["1.2", "Iterating to the top eigenvector", "power-method swing negative deflation"],
    ["1.2", "When the iteration fails", "power-method equal-moduli complex-pair orthogonal-start"],
    ["1.3", "Ranking the pages of a web", "pagerank five-pages trap les-miserables us-flights"],
  ]),
  unit("Lecture 2: The main directions of a data set", [
    ["2.2", "Singular values", "matrix svd"],
    [
      "2.3",
      "Keeping only a few layers",
      "low-rank picture tartan ratings denoising incompressible",
    ],
    ["2.4", "Projecting on the leading components", "pca cloud iris genotypes wrong-units"],
  ]),
  unit("Lecture 3: Fitting by least squares", [
    ["3.1–3.3", "A line through measurements", "regression train anscombe"],
    ["3.4", "Polynomials as linear models", "overfitting degree"],
    ["3.4", "Sorting images with a linear rule", "classification even-odd"],
    ["3.4", "Rebuilding a slice from X-rays", "tomography head exact few-angles"],
    ["3.5", "Many features at once", "regression longley", "matrix no-solution projection"],
    [further, "Models that are not linear", "curve-fit decay oscillation peak wrong-valley"],
  ]),
  unit("Lecture 4: Too many parameters", [
    [
      "4.1–4.2",
      "When the fit is not unique",
      "regression rank-deficient",
      "overfitting minimum-norm",
    ],
    ["4.3", "Penalising large weights", "overfitting ridge", "tomography noisy"],
    ["4.4", "Judging a fit on held-out data", "overfitting degree bias-variance double-descent"],
    [
      "4.5",
      "Other penalties, and fitting by descent",
      "overfitting lasso",
      "gradient-descent line-fit ridge",
    ],
  ]),
  unit("Lecture 5: Learning by going downhill", [
    ["5.1", "Why the step follows the gradient", "calculus gradient", "gradient-descent bowl"],
    [
      "5.2",
      "Step size, local minima and noise",
      "gradient-descent too-fast double-well sgd",
      "overfitting early-stopping",
    ],
    ["5.3", "Fitting a probability", "classification clouds exam-hours too-right"],
    ["5.3", "Networks with hidden layers", "neural-network circle no-bend spirals digits"],
  ]),
  unit("Lecture 6: Making random numbers", [
    ["6.1", "Generators and their flaws", "random-numbers lattice randu short-period library"],
    ["6.1", "From uniform numbers to other laws", "random-numbers inverse box-muller"],
    ["6.2", "The error of a computed result", "error-propagation pendulum rows"],
  ]),
  unit("Lecture 7: Errors that move together", [
    [
      "7.1",
      "Joint laws and covariance",
      "distributions normal-vector uncorrelated",
      "covariance sample",
    ],
    [
      "7.2–7.3",
      "Combining correlated errors",
      "error-propagation correlated",
      "limit-theorems correlated",
    ],
    ["7.3", "Where the linear rule breaks down", "error-propagation maximum small-divisor"],
    ["7.4", "Averages settle", "limit-theorems large-numbers cauchy"],
  ]),
  unit("Lecture 8: From samples to estimates", [
    ["8.1", "Sums become Gaussian", "limit-theorems central-limit column"],
    ["8.2", "Measuring π by chance", "monte-carlo direct"],
    ["8.3", "Estimators and their bias", "limit-theorems divisor bootstrap"],
    ["8.4", "The most likely parameter", "likelihood gaussian small-sample weighted"],
  ]),
  unit("Lecture 9: Likelihood at work", [
    ["9.1", "Averaging unequal measurements", "likelihood weighted inconsistent"],
    ["9.1", "Decays seen by a real detector", "likelihood exponential detector short-detector"],
    ["9.2", "What large samples promise", "likelihood gaussian lighthouse typed"],
  ]),
  unit("Lecture 10: Error bars on a fit", [
    [
      "10.1–10.2",
      "Noise in the data, errors in the weights",
      "regression train small-error-bars wrong-model",
    ],
    ["10.3", "A penalty as a prior", "regression bayes", "mcmc line"],
    ["10.4", "Nearly as many weights as data", "overfitting double-descent"],
    [further, "Errors of a curved model", "curve-fit x-errors posterior"],
  ]),
  unit("Lecture 11: Diffusion and entropy", [
    ["11.1", "From random steps to diffusion", "random-walk coin cloud heavy-tails langevin"],
    ["11.1", "Avogadro's number from a track", "random-walk perrin real-camera"],
    [
      "11.2",
      "The least committed distribution",
      "max-entropy uniform exponential boltzmann gaussian",
    ],
    ["11.2", "Generating new data", "max-entropy digits penguins"],
  ]),
  unit("Lecture 12: Sampling by wandering", [
    [
      "12.1",
      "Why rejection fails in many dimensions",
      "random-numbers rejection",
      "monte-carlo ball hundred",
    ],
    ["12.2", "A walk on a small board", "markov-chain board", "monte-carlo chain redraw discard"],
  ]),
  unit("Lecture 13: Why the chains work", [
    ["13.1", "Balance, mixing and their failures", "markov-chain circulating periodic reducible"],
    [
      "13.1",
      "Accepting or refusing a move",
      "markov-chain metropolis",
      "mcmc step-by-step three-modes trapped",
    ],
    ["13.2", "Uneven moves, and surfers", "markov-chain asymmetric king", "pagerank five-pages"],
    ["13.2", "Error bars from correlated draws", "monte-carlo chain naive"],
    ["13.3", "Particles that cannot overlap", "hard-spheres two-rods sequential reject discs"],
    [further, "Better samplers", "mcmc tempering annealing hamiltonian"],
  ]),
  unit("Lecture 14: Sudden changes", [
    ["14.1", "A path across a random lattice", "percolation crossing critical small"],
    ["14.2", "One component takes over", "random-graph emergence critical false-giant"],
    ["14.3", "A signal emerges from noise", "spiked-matrix outlier threshold buried"],
    [further, "A magnet loses its order", "ising order critical slowing-down"],
  ]),
];

const mathematics: Unit[] = [
  unit("Chapter 1: Data as points", [
    ["1.1–1.2", "Flowers and digits", "pca iris digits"],
    ["1.3", "The centre of a cloud", "covariance mean"],
    ["1.4", "Vectors and matrices in the plane", "matrix vectors plane singular rotation"],
    ["1.5", "Multiplying by turning", "counting complex-product roots"],
    [
      "1.6",
      "The spread and slant of a cloud",
      "covariance ellipses direction correlation units parabola",
    ],
    ["1.7", "Balls in many dimensions", "monte-carlo ball hundred"],
  ]),
  unit("Chapter 2: The geometry of linear maps", [
    ["2.1–2.2", "Dot, matrix and tensor products", "matrix vectors space"],
    ["2.3", "Undoing a matrix", "matrix one-solution singular nearly-singular"],
    ["2.4", "Independent directions", "matrix gram-schmidt dependent"],
    ["2.5", "Data that lies in a plane", "covariance line plane"],
    [
      "2.6",
      "Equations with no solution, or many",
      "matrix no-solution many-solutions five-by-three",
    ],
    ["2.7", "The nearest point of a subspace", "matrix projection"],
    ["2.8–2.9", "Counting dimensions", "matrix subspaces", "covariance digits"],
  ]),
  unit("Chapter 3: Eigenvectors and components", [
    ["3.1, 3.3", "Turn, stretch, turn", "matrix svd", "low-rank picture ratings"],
    [
      "3.2",
      "The axes of a symmetric matrix",
      "matrix eigenvectors",
      "power-method swing deflation",
    ],
    ["3.2", "Masses on springs", "graph-spectra springs walls arcsine", "power-method springs"],
    ["3.4", "Fewer features, most of the variance", "pca cloud iris digits", "low-rank digits"],
    ["3.5", "Finding groups", "k-means blobs local-optimum empty-cluster iris"],
  ]),
  unit("Chapter 4: Ways of counting", [
    ["4.1", "Ordering and choosing", "counting selections cards stirling"],
    [
      "4.2",
      "A graph as a matrix",
      "graph-spectra matrices walks laplacian components bipartite complement",
    ],
    ["4.2", "Telling graphs apart", "graph-spectra isomorphic same-degrees same-spectrum"],
    ["4.3", "Powers of a sum", "counting pascal binomial"],
    ["4.4", "Compound growth tends to exp", "counting exponential rounding"],
  ]),
  unit("Chapter 5: Chance", [
    [
      "5.1",
      "Tossing a coin, and learning its bias",
      "distributions binomial",
      "bayes coin seven-of-ten logistic",
    ],
    ["5.2", "Conditioning on what was seen", "bayes areas rare-disease"],
    ["5.3", "Means of many draws", "limit-theorems large-numbers column divisor"],
    ["5.4", "The bell curve", "distributions normal far-tail", "limit-theorems central-limit"],
    ["5.5", "Sums of squared normals", "distributions chi-squared normal-vector mean-variance"],
  ]),
  unit("Chapter 6: Testing claims", [
    ["6.1–6.2", "Intervals, p-values and power", "hypothesis-tests proportion power"],
    ["6.3", "When the spread is estimated too", "distributions student", "hypothesis-tests power"],
    ["6.4", "Comparing two groups", "hypothesis-tests two-means penguins wrongly-pooled"],
    ["6.5", "Testing a spread", "hypothesis-tests variance", "distributions fisher"],
    ["6.6", "The most likely parameter", "likelihood gaussian exponential"],
    ["6.7", "Counts against expectations", "hypothesis-tests dice independence small-counts"],
  ]),
  unit("Chapter 7: Derivatives and convexity", [
    ["7.1", "Slopes and turning points", "calculus tangent corner critical-points terrace"],
    ["7.1", "Functions as power series", "calculus taylor binomial-series radius"],
    ["7.1", "Bounds from curvature, and duality", "calculus parabolas dual dual-not-convex"],
    ["7.2", "Measuring surprise", "entropy divergence counting deviations"],
    ["7.3", "Slopes in every direction", "calculus gradient saddle"],
    ["7.4", "The chain rule, run backwards", "backprop chain branches kink"],
    [
      "7.5",
      "Lines that support or separate",
      "calculus separating-line supporting-corner not-convex",
    ],
    ["7.6", "From scores to probabilities", "entropy softmax ruled-out"],
  ]),
  unit("Chapter 8: Training models", [
    ["8.1–8.2", "Signals forwards, gradients backwards", "backprop network vanishing"],
    ["8.3", "Stepping downhill", "gradient-descent bowl too-fast double-well"],
    ["8.4", "Teaching a network", "neural-network circle regression digits divergence"],
    [
      "8.5",
      "Which losses have a minimum",
      "classification iris separable",
      "gradient-descent separable",
    ],
    ["8.6", "Worked fits", "regression longley", "classification exam-hours"],
    [
      "8.7–8.8",
      "Curvature sets the pace; momentum helps",
      "calculus parabolas",
      "gradient-descent bowl race",
    ],
    ["8.9", "Steps from small batches", "gradient-descent sgd"],
  ]),
  unit(
    "Appendices",
    [["A.2", "Infimum against minimum", "calculus minimiser no-minimiser open-end"]],
    "For the queries of A.1, load a file and use SQL in the data panel.",
  ),
];

export const courses: Course[] = [
  { title: "Data Analysis for Physics", author: "Lenka Zdeborová", units: physics },
  { title: "Math for Data Science", author: "Omar Hijab", units: mathematics },
];

export const introduction =
  "Scenes to show with each lecture or chapter of two courses. The numbers are the sections of " +
  `their texts, and the names of the topics are ours. Rows marked “${further}” go beyond the text.`;
