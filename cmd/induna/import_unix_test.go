//go:build unix

package main

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/mailer/message"
)

// samples returns the folder of public old games.
func samples(t *testing.T) string {
	t.Helper()
	folder, err := filepath.Abs("../../../shared/variants/samples")
	if _, missing := os.Stat(folder); missing != nil && os.Getenv("CI") == "" {
		t.Skip("skipped: the samples of old games are not in ../shared")
	} else if err != nil {
		t.Fatal(err)
	}
	return folder
}

func (term terminal) read(name string) string {
	text, err := os.ReadFile(name)
	term.must(err)
	return string(text)
}

func (term terminal) write(name, text string) {
	term.must(os.WriteFile(term.path(name), []byte(text), 0o600))
}

func TestAFolderOfOldGamesGoesInOnceAndComesOutAgain(t *testing.T) {
	t.Parallel()
	folder := samples(t)
	term := newTerminal(t)
	in := func(args ...string) string { return term.induna(append(args, "--data", "club")...) }
	if said := in("import", folder, "--dry-run"); !strings.Contains(said, "Old games added: 7,") {
		t.Errorf("a dry run says %s", said)
	}
	if _, err := os.Stat(term.path("club/induna.db")); err == nil {
		t.Error("a dry run founded the club")
	}

	term.write("bad.txt", strings.Replace(term.read(folder+"/njudge/alpha.results.txt"), "Army Liverpool", "Army Lilliput", 1))
	got := term.run("induna", "import", "bad.txt", folder, "--data", "club")
	if !got.failed || !strings.Contains(got.stderr, "bad.txt was not imported: line 8:") || !strings.Contains(got.stdout, "Old games added: 7,") {
		t.Errorf("with a bad file: %+v", got)
	}
	term.serve("club")
	if said := in("import", folder); !strings.Contains(said, "added: 0, added to: 0, and known already: 7") {
		t.Errorf("a second import says %s", said)
	}
	if shown := in("game", "show", "alpha", "--json"); !regexp.MustCompile(`"winners": \[\s*"russia"`).MatchString(shown) {
		t.Errorf("alpha is %s", shown)
	}
	in("export", "alpha", "-o", "alpha.jsonl")
	if got := term.run("induna", "verify", "alpha.jsonl"); !got.failed || strings.Contains(got.stdout, "verified") {
		t.Errorf("an old game verifies: %+v", got)
	}
	in("results", "-o", "results.csv")
	if said := in("import", "alpha.jsonl", "results.csv"); !strings.Contains(said, "added: 0, added to: 0") {
		t.Errorf("the club's own exports add to it: %s", said)
	}
	term.induna("import", "alpha.jsonl", "--data", "other")
	if there := term.induna("export", "alpha", "--data", "other"); there != term.read(term.path("alpha.jsonl")) {
		t.Error("the record is not the same at another club")
	}
	in("backup", "-o", "copy.db")
	if address := regexp.MustCompile(`\w+@example\.\w+`).FindString(term.read(term.path("copy.db"))); address != "" {
		t.Errorf("the database holds %s", address)
	}
	if letters := in("outbox", "list", "--json"); !strings.Contains(letters, `"letters": []`) {
		t.Errorf("mail waits: %s", letters)
	}
	in("check")
	in("imports", "remove", "1")
	if left := in("game", "list", "--json") + in("member", "list", "--json") + in("imports", "list", "--json"); left != "[]\n[]\n[]\n" {
		t.Errorf("a removal leaves %s", left)
	}
}

func TestTheJudgesLettersReadTheSameFromAMailbox(t *testing.T) {
	t.Parallel()
	history := newTerminal(t).read(samples(t) + "/njudge/charlie.history.txt")
	term := newTerminal(t)
	term.write("loose.txt", history)
	letters := regexp.MustCompile(`(?m)^Date: .*\((\d+)\)\nSubject: (.*)\n`)
	headers := letters.FindAllStringSubmatch(history, -1)
	bodies := letters.Split(history, -1)[1:]
	var mbox []byte
	for _, i := range append(rand.New(rand.NewPCG(1, 2)).Perm(len(bodies)), 3, 4) {
		seconds, _ := strconv.ParseInt(headers[i][1], 10, 64)
		at := time.Unix(seconds, 0)
		raw := fmt.Sprintf("From: judge@example.org\r\nDate: %s\r\nSubject: =?utf-8?b?%s?=\r\nContent-Transfer-Encoding: base64\r\n\r\n%s\r\n",
			at.Format(time.RFC1123Z), base64.StdEncoding.EncodeToString([]byte(headers[i][2])),
			base64.StdEncoding.EncodeToString([]byte(":: Judge: TEST  Game: Charlie  Variant: Standard\n"+bodies[i])))
		mbox = message.AppendMbox(mbox, "judge@example.org", at, []byte(raw))
	}
	term.write("mail.mbox", string(message.AppendMbox(mbox, "anne@example.org", time.Now(), []byte("Subject: Lunch\r\n\r\nAt one?\r\n"))))
	exported := func(file string) string {
		term.induna("import", file, "--data", file+".club")
		return term.induna("export", "charlie", "--format", "diplomacy-json", "--data", file+".club")
	}
	if loose := exported("loose.txt"); exported("mail.mbox") != loose || !strings.Contains(loose, `"F1908M"`) {
		t.Error("the two differ")
	}
}

func TestAnUnfinishedGameIsPlayedOn(t *testing.T) {
	t.Parallel()
	folder := samples(t)
	term := newTerminal(t)
	in := func(args ...string) string { return term.induna(append(args, "--data", "club")...) }
	in("import", folder+"/saved-json/cicero-100012.json", "--name", "old")
	start := strings.Fields("game new on --continues old england=anne@club.test germany=bot italy=bot turkey=bot --data club")
	term.induna(start...)
	units := regexp.MustCompile(`Units: [^.]*`)
	before := units.FindAllString(in("game", "show", "old"), -1)
	if after := in("game", "show", "on"); len(before) != 4 || !slices.Equal(before, units.FindAllString(after, -1)) || !strings.Contains(after, "Spring 1908 moves") {
		t.Errorf("it stopped with %q, and goes on as %s", before, after)
	}
	if saved := in("export", "on", "--format", "diplomacy-json"); !strings.Contains(saved, `"name":"S1908M"`) {
		t.Errorf("it is saved as %.300s", saved)
	}
	start[2] = "twice"
	if got := term.run("induna", start...); !strings.Contains(got.stderr, "taken up already, as on") {
		t.Errorf("a second time: %+v", got)
	}
}
