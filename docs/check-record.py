"""Checks a record's chain, commitments and dice, without Induna: python3 check-record.py GAME.jsonl"""
import base64, copy, hashlib, hmac, itertools, json, sys

HASHED = "kind role at digest proof dice events_digest open_digest since".split()


def canonical(value):  # RFC 8785, for values with no fractions.
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def sha(data):
    return hashlib.sha256(data).hexdigest()


def mac(key, message):
    return hmac.digest(bytes.fromhex(key), message if isinstance(message, bytes) else message.encode(), "sha256").hex()


def roller(key, orders):
    stream = (byte for n in itertools.count() for byte in bytes.fromhex(mac(key, bytes.fromhex(orders) + n.to_bytes(4, "big"))))

    def roll(sides):
        width = 1 if sides <= 256 else 4
        while (value := int.from_bytes(bytes(itertools.islice(stream, width)), "big")) >= 256**width - 256**width % sides:
            pass
        return value % sides + 1

    return roll


def node(key, lines, height, index):
    if index << height >= len(lines):
        return mac(key, f"blank {height} {index}")
    if height == 0:
        return mac(mac(key, f"item {index + 1}"), lines[index])
    return sha(bytes.fromhex(node(key, lines, height - 1, 2 * index) + node(key, lines, height - 1, 2 * index + 1)))


def opens(o, then):
    secret = next((s for s in then.get("secrets", []) if s["label"] == o["label"]), {})
    if "item" in o:
        digest = mac(o["key"], o["lines"][0])
        for height, beside in enumerate(o["path"]):
            digest = sha(bytes.fromhex(beside + digest if (o["item"] - 1) >> height & 1 else digest + beside))
        return digest == secret.get("digest")
    if sha(bytes.fromhex(o["key"])) != secret.get("commitment"):
        return False
    roll = roller(o["key"], then["orders"])
    return all(roll(t["sides"]) == face for t in o["dice"] for face in t["faces"]) if "dice" in o else node(o["key"], o["lines"], 10, 0) == secret.get("digest")


def need(true, what):
    if not true:
        sys.exit(f"entry {number}: wrong {what}")


if len(sys.argv) != 2:
    sys.exit(__doc__)
with open(sys.argv[1], encoding="utf-8-sig") as file:
    game, *lines, end = [json.loads(line) for line in file if line.strip()]
if game.get("rules") == "campaign":
    sys.exit("This is a campaign's record, which has a form of its own. Check it with: induna verify")
seeds, mark, head, last, dice, proofs = end.get("seeds", []), "00" * 32, "00" * 32, None, 0, {}
for number, e in enumerate(line for line in lines if line["type"] == "entry"):
    p, events = e.get("proof"), e.get("events", [])
    if not p and not seeds:
        continue  # A running game's asides are proved when it ends.
    if e["kind"] == "start":
        setup = {k: game[k] for k in ("rules", "version", "set_up_step", "scenario", "handicap", "options") if k in game}
        need(e["digest"] == sha(canonical({**setup, "roles": [x["role"] for x in game["players"]]})), "set-up")
    if p:
        need(p["step"] == (last["step"] + 1 if last else 0), "step")
        need("withheld" in e or e["open_digest"] == sha(canonical([x for x in events if "witnesses" not in x])), "public events")
    if p and e["kind"] not in ("start", "resume"):
        need(sha(bytes.fromhex(p["key"])) == last["next"] and p["seed"] == last["seed"] and p["orders"] == e["digest"], "key")
        roll, faces = roller(p["key"], p["orders"]), [(t["sides"], face) for t in e.get("dice", []) for face in t["faces"]]
        need(all(roll(sides) == face for sides, face in faces) and len(faces) == p.get("rolled", 0), "dice")
        dice, proofs[p["step"]] = dice + len(faces), p
        need(all(opens(o, proofs.get(o["step"], {})) for o in p.get("openings", [])), "opening of a secret")
    if seeds:
        seeds = seeds[e["kind"] == "resume":]
        salt = lambda part: mac(seeds[0], f"entry {number} {part}")
        if p:
            need(p["seed"] == sha(bytes.fromhex(seeds[0])), "seed")
            need(p["next"] == sha(bytes.fromhex(mac(seeds[0], f"key {p['step'] + 1}"))), "next key")
            need(all(s["commitment"] == sha(bytes.fromhex(mac(seeds[0], f"secret {p['step']} {s['label']}"))) for s in p.get("secrets", [])), "secrets")
            need(e["since"] == mac(salt("since"), bytes.fromhex(head)), "entries before it")
        if e["kind"] not in ("start", "press") and "withheld" not in e:
            key = mac(seeds[0], f"salt {p['step']} {e.get('role', '')}") if p and "key" in p else salt("lines")
            need(e["digest"] == mac(key, "\n".join(e.get("orders", []))), "orders")
        press = copy.deepcopy(e.get("press", {}))
        for unpublished in ("author", "entries", "number"):
            press.pop(unpublished, None)
        for f in press.get("files", []):
            need("data" not in f or sha(base64.b64decode(f.pop("data"))) == f["sha256"], "file")
        need(not press or e["digest"] == sha(canonical(press)), "press")
        need("withheld" in e or e["events_digest"] == mac(salt("events"), canonical(events)), "events")
    body = e.get("withheld") or sha(canonical({k: e[k] for k in HASHED if k in e}))
    need(e["hash"] == sha(bytes.fromhex((mark if p else head) + body)), "hash")
    head, mark, last = e["hash"], e["hash"] if p else mark, p or last
if end.pop("checksum", None) != sha(b"".join(canonical(line) + b"\n" for line in [game, *lines, end])):
    sys.exit("the last line is missing, or its checksum is wrong")
print(f"the chain is whole; dice checked: {dice}")
