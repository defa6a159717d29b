"""Whether a language's relations may be promoted: answers, the gate, and what to ask next."""
