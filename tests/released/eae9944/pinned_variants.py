def vary(text, positive, to_positive, rng):
    words = text.split()
    words[-1 if positive != to_positive else rng.randrange(5)] = rng.choice(["level", "dose", "cell"])
    return " ".join(words)
