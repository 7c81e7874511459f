"""Checks the dice in saved reports: python3 check-dice.py REPORT.eml..."""
import email, email.policy, hashlib, hmac, itertools, os, re, sys


def dice(key, orders, kinds):
    stream = (byte for counter in itertools.count() for byte in hmac.digest(key, orders + counter.to_bytes(4, "big"), "sha256"))
    for sides in kinds:
        width = 1 if sides <= 256 else 4
        while (value := int.from_bytes(bytes(itertools.islice(stream, width)), "big")) >= 256**width - 256**width % sides:
            pass
        yield value % sides + 1


def digest(text, label):
    found = re.findall(rf"^  {label}:\s+([0-9a-f]{{64}})", text, re.M)
    return bytes.fromhex(found[-1]) if found else None


promised, keys, seeds, opened = {}, {}, set(), None
for name in sys.argv[1:]:
    if not os.path.isfile(name):
        sys.exit(f"{name}: no such file")
    with open(name, "rb") as file:
        letter = email.message_from_binary_file(file, policy=email.policy.default)
    hidden = re.sub(r"([0-9a-f]{64})\s+", r"\1\n  ", letter.get("X-Induna-Proof", "").strip())  # A game with no dice has its hashes here.
    text = letter.get_body(["plain"]).get_content() + "\n  " + hidden
    text = re.sub(r"(?m)^  \|.*", "", text)  # Press may hold anything.
    if not (at := re.search(r"^  Hash of the record at step (\d+)", text, re.M)):
        continue
    step = int(at[1])
    seeds.add(digest(text, "SHA-256 of the seed"))
    opened = digest(text, "The seed, now opened") or opened
    promised[step + 1] = digest(text, "SHA-256 of the next key") or promised.get(step + 1)
    if key := digest(text, "Key used"):
        keys[step] = key
        shown = [(int(sides or 6), int(face)) for sides, group in re.findall(r"\[(?:d(\d+):\s|(?=[1-6\s]+\]))([\d\s]+)\]", text) for face in group.split()]
        if [face for _, face in shown] != list(dice(key, digest(text, "Digest of the orders"), [sides for sides, _ in shown])):
            sys.exit(f"{name}: the dice do not follow from the key")
        print(f"{name}: step {step} is right; dice checked: {len(shown)}")

if not seeds:
    sys.exit("No report was given. " + __doc__)
if len(seeds) > 1:
    sys.exit("these are not the reports of one game with one seed")
if opened and hashlib.sha256(opened).digest() not in seeds:
    sys.exit("the seed opened is not the one promised")
for step, key in keys.items():
    if promised.get(step) and hashlib.sha256(key).digest() != promised[step]:
        sys.exit(f"the key of step {step} is not the one promised")
    if opened and key != hmac.digest(opened, f"key {step}".encode(), "sha256"):
        sys.exit(f"the key of step {step} does not come from the seed")
print(f"{sum(1 for step in keys if promised.get(step))} of {len(keys)} keys have their promise in these reports, and match it")
if opened:
    print("every key comes from the opened seed")
