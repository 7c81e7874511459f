"""Plays both sides of a game against `induna serve` with smtplib and imaplib."""
import email, email.message, email.policy, email.utils, imaplib, json, os, re, signal, smtplib, subprocess, sys, time

induna, data, check_dice = sys.argv[1:]
details = os.path.join(data, "post-office.json")
read = {"zola": 0, "anne": 0}


def until(what, attempt):
    for _ in range(6000):
        if result := attempt():
            return result
        time.sleep(0.01)
    sys.exit(f"gave up waiting for {what}")


def serve():
    global daemon, office
    if os.path.exists(details):
        os.remove(details)
    daemon = subprocess.Popen([induna, "serve", "--data", data])
    until("the post office", lambda: os.path.exists(details))
    with open(details) as file:
        office = json.load(file)


def run(*args):
    return subprocess.run([induna, *args, "--data", data], check=True, capture_output=True).stdout


def next_letter(name):
    with imaplib.IMAP4(*office["imap"].split(":")) as imap:
        imap.login(f"{name}@club.test", office["password"])
        until(f"a letter to {name}", lambda: int(imap.select()[1][0]) > read[name])
        read[name] += 1
        raw = imap.fetch(str(read[name]), "(RFC822)")[1][0][1]
    return email.message_from_bytes(raw, policy=email.policy.default)


def text(letter):
    return letter.get_body(["plain"]).get_content()


def reply(name, letter, typed):
    answer = email.message.EmailMessage()
    answer["From"], answer["To"] = f"{name}@club.test", letter["From"]
    answer["Subject"], answer["In-Reply-To"] = "Re: " + letter["Subject"], letter["Message-ID"]
    answer["Message-ID"] = email.utils.make_msgid(domain="club.test")
    quote = "".join("> " + line + "\n" for line in text(letter).splitlines())
    answer.set_content(f"Hello,\n\n{typed}\n\n-- \nMove over, café society\n\nOn Monday, Induna wrote:\n{quote}")
    with smtplib.SMTP(*office["smtp"].split(":"), local_hostname="localhost") as smtp:
        smtp.login(f"{name}@club.test", office["password"])
        smtp.send_message(answer)


def sample_orders(report):
    samples = text(report).split("SAMPLE ORDERS")[1].split("PASS alone")[0]
    return "\n".join(line.strip() for line in samples.splitlines() if line.startswith("  "))


def play():
    run("game", "new", "g", "--rules", "zuluwar", "zulu=zola@club.test", "british=anne@club.test")
    newest = {name: next_letter(name) for name in read}
    reply("zola", newest["zola"], "MOEV Godide 39")
    newest["zola"] = next_letter("zola")
    assert "Did you mean: MOVE Godide 39" in text(newest["zola"])

    steps, saved = 0, []
    while not (game := json.loads(run("game", "show", "g", "--json")))["over"]:
        name = {"zulu": "zola", "british": "anne"}[game["waiting_for"][0]]
        reply(name, newest[name], sample_orders(newest[name]) if steps else "MOVE Godide 39")
        steps += 1
        if steps in (2, 3):
            daemon.send_signal(signal.SIGTERM if steps == 2 else signal.SIGKILL)
            assert daemon.wait() == (0 if steps == 2 else -signal.SIGKILL)
            serve()
        for name, last in newest.items():
            # A kill may repeat a letter, but only under the same Message-ID.
            while newest[name]["Message-ID"] == last["Message-ID"]:
                newest[name] = next_letter(name)
            assert f"Step {steps} " in text(newest[name]), text(newest[name])
        page = newest["anne"].get_body(["html"]).get_content()
        assert not re.search("Ntshin|Godide|Siwend|Somoph", text(newest["anne"]) + page)
        (picture,) = (part for part in newest["anne"].walk() if part.get_content_maintype() == "image")
        assert f'"cid:{picture["Content-ID"][1:-1]}"' in page and picture.get_content().startswith(b"\x89PNG")
        saved.append(f"{steps}.eml")
        with open(saved[-1], "wb") as file:
            file.write(newest["anne"].as_bytes())

    subprocess.run([sys.executable, check_dice, *saved], check=True)
    with open(saved[0], "rb") as file, open("forged.eml", "wb") as forged:
        forged.write(re.sub(rb"\[([1-6])\]", lambda die: b"[%d]" % (int(die[1]) % 6 + 1), file.read(), count=1))
    assert subprocess.run([sys.executable, check_dice, "forged.eml"]).returncode != 0
    print(f"game over after {steps} letters:", game["result"]["summary"])


serve()
try:
    play()
finally:
    daemon.terminate()
    daemon.wait()
