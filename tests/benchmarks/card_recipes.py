"""The usual OpenCV recipes, to measure against, and the tally that every card benchmark prints."""

import statistics
import time
from collections import Counter

import cv2
import numpy as np


class Recipe:
    """500 features at no more than 640 pixels, a ratio test of 0.75 against each taught picture, one match
    for each point, RANSAC on the best eight. An answer needs 12 inliers and 1.2 times the runner-up's."""

    def __init__(self, kind, pictures):
        self.finder = cv2.ORB_create(500) if kind == "ORB" else cv2.SIFT_create(500)
        self.matcher = cv2.BFMatcher(cv2.NORM_HAMMING if kind == "ORB" else cv2.NORM_L2)
        described = ((label, *self.features(image)) for label, image in pictures)
        self.taught = [entry for entry in described if len(entry[1]) >= 2]

    def features(self, image):
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        if (scale := 640 / max(grey.shape)) < 1:
            grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        points, descriptors = self.finder.detectAndCompute(grey, None)
        return np.float32([point.pt for point in points]), descriptors

    def __call__(self, image):
        points, descriptors = self.features(image)
        if len(points) < 4:
            return None
        matched = []
        for label, their_points, theirs in self.taught:
            pairs = self.matcher.knnMatch(descriptors, theirs, k=2)
            good = sorted((a for a, b in pairs if a.distance < 0.75 * b.distance), key=lambda m: -m.distance)
            matched.append((label, their_points, {match.trainIdx: match.queryIdx for match in good}))
        inliers = Counter()
        for label, their_points, matches in sorted(matched, key=lambda entry: -len(entry[2]))[:8]:
            if len(matches) >= 4:
                ours = points[list(matches.values())]
                mask = cv2.findHomography(their_points[list(matches)], ours, cv2.RANSAC, 5)[1]
                inliers[label] = max(inliers[label], 0 if mask is None else int(mask.sum()))
        (label, best), (_, second) = [*inliers.most_common(2), (None, 0), (None, 0)][:2]
        return label if best >= 12 and best >= 1.2 * second else None


class Tally:
    def __init__(self, name, read):
        self.name, self.read = name, read
        self.counts, self.times = Counter(), []

    def add(self, image, truth):
        """`truth` is None for a picture that shows no taught card."""
        start = time.process_time()
        answer = self.read(image)
        self.times.append(1000 * (time.process_time() - start))
        self.counts["known" if truth else "unknown"] += 1
        if answer is not None:
            self.counts["right" if answer == truth else "wrong" if truth else "named"] += 1
        return answer

    @property
    def median(self):
        return statistics.median(self.times)

    def __str__(self):
        def share(part, whole):
            part, whole = self.counts[part], self.counts[whole]
            return f"{part}/{whole} ({100 * part / max(whole, 1):.1f}%)"

        return (
            f"  {self.name:5} right {share('right', 'known')}, wrong {share('wrong', 'known')}, "
            f"untaught named {share('named', 'unknown')}, median {self.median:.1f} ms, "
            f"mean {statistics.mean(self.times):.1f} ms"
        )


def one_core():
    from threadpoolctl import threadpool_limits

    cv2.setNumThreads(1)
    threadpool_limits(1)


def report(ours, *recipes):
    print(ours)
    for recipe in recipes:
        print(f"{recipe}: {recipe.median / ours.median:.1f} times ours")
