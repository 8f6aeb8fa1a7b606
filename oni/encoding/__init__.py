"""How bytes become characters: the releases, their code pages, and signs of a wrong encoding."""
