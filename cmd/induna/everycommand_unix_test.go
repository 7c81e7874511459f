//go:build unix

package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"github.com/induna/induna/store"
)

// commandCase is a command line, and a pattern for what it prints. One that starts with "!" must fail.
type commandCase struct {
	line, want string
	// served, if set, replaces want while a daemon is running.
	served string
}

// commandCases takes a new club through every command, first while it is empty and then with one game.
var commandCases = []commandCase{
	{line: "version", want: `^induna `},
	{line: "status --json", want: `!"healthy": false`, served: `"healthy": true`},
	{line: "standings", want: `No rated game`},
	{line: "standings --recompute --json", want: `^\[\]\n$`},
	{line: "game list", want: `no games`},
	{line: "game list --json", want: `^\[\]\n$`},
	{line: "game show g", want: `!g`},
	{line: "member list --json", want: `^\[\]\n$`},
	{line: "outbox list --json", want: `"letters": \[\]`},
	{line: "outbox retry", want: `no unsent letters`},
	{line: "master help", want: `PAUSE`},
	{line: "archive -o site", want: `has 0 games`},
	{line: "check", want: `is sound`},
	{line: "backup -o copy.db", want: `Wrote copy.db`},
	{line: "restore copy.db", want: `Restored copy.db: 0 games`},
	{line: "login", want: `!no mail account`},
	{line: "doctor", want: `moderator is not running`, served: `moderator is running`},
	{line: "templates copy copied", want: `are in copied`},
	{line: "templates check", want: `no templates of its own`},
	{line: "letter letter.eml --json", want: `"lines": \[\]`},
	{line: "odds --rifles 9 --zulu 20 --runs 10 --json", want: `"british_destroyed"`},
	{line: "adjudicate", want: `^$`},
	{line: "adjudicate --board atlantis", want: `!the names built in are standard`},
	{line: "board list", want: `hundred +Hundred +3 +9 of 17 +Andy Schwarz`},
	{line: "board show hundred -o hundred.toml", want: `^$`},
	{line: "board check hundred.toml", want: `Hundred has no mistakes`},
	{line: "board check roster.csv", want: `!roster.csv: line 1`},
	{line: "board draw hundred.toml -o hundred.png", want: `^$`},
	{line: "board convert map.atlantis", want: `!give --powers`},
	{line: "study --rules diplomacy --board hundred.toml --fog --last-year 1425 --games 1 burgundy=plain", want: `burgundy +plain`},
	{line: "study zulu=idle british=idle --games 1 --json", want: `"games": 1`},
	{line: "demo --rules table", want: `letters went by mail`},
	{line: "member import roster.csv --quiet", want: `1`},
	{line: "member name anne@club.test Anne", want: `Anne`},
	{line: "game new g zulu=anne@club.test british=bob@club.test", want: `Started g`},
	{line: "game show g --json", want: `"over": false`},
	{line: "game resume g", want: `!not (on hold|paused)`},
	{line: "master end g", want: `g`},
	{line: "game show g --json", want: `"waiting_for": \[\]`},
	{line: "export g -o g.jsonl", want: ``},
	{line: "verify g.jsonl", want: `verified`},
	{line: "import g.jsonl", want: `has this game already`},
	{line: "import results.csv --dry-run", want: `Added go-1999: Go. Old Tom won.`},
	{line: "imports list --json", want: `^\[\]\n$`},
	{line: "import results.csv --rated", want: `imports remove 1`},
	{line: "imports list", want: `1 +results.csv`},
	{line: "member merge A.Smith anne@club.test", want: `now those of Anne`},
	{line: "results", want: `"go-1999","1999","Go","","Anne","","lost"`},
	{line: "standings --csv", want: `"Go","","Anne","1338"`},
	{line: "export go-1999 --format diplomacy-json", want: `!not a game of Diplomacy`},
	{line: "imports remove 1", want: `Games that have gone: 1`},
	{line: "game new u --rules campaign --umpire eve@club.test red=anne@club.test", want: `Started u`},
	{line: "campaign join u blue=bob@club.test", want: `Seated in u`},
	{line: "campaign run u", want: `waiting for the umpire`},
	{line: "campaign orders u -o orders", want: `none from: blue, red`},
	{line: "campaign post u reports --dry-run", want: `red: red.txt.*"Fog."(?s).*Nothing has been sent`},
	{line: "campaign post u reports", want: `at turn 2`},
	{line: "game new p --rules campaign --engine traders red=anne@club.test", want: `Started p`},
	{line: "campaign run p --preview", want: `preview is waiting`},
	{line: "campaign reports p -o preview", want: `^$`},
	{line: "campaign master p SEND", want: `at turn 2`},
	{line: "campaign world p -o world", want: `^$`},
	{line: "campaign world p --put world --reason None", want: `start from that world`},
	{line: "campaign rerun p --reason None", want: `at turn 2`},
	{line: "campaign engine p traders", want: `from turn 2`},
	{line: "traders check roster.csv", want: `Line 1`},
	{line: "init --post-office", want: `Wrote club/induna.toml`},
	{line: "serve --config missing.toml", want: `!reading the settings`},
}

var jsonNull = regexp.MustCompile(`(?m)(^|: )null,?$`)

func TestEveryCommandWorksOnANewClubWithAndWithoutADaemon(t *testing.T) {
	for name, served := range map[string]bool{"alone": false, "served": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term := newTerminal(t)
			term.must(os.WriteFile(term.path("letter.eml"), []byte("From: anne@club.test\r\nSubject: Hello\r\n\r\n"), 0o600))
			term.must(os.WriteFile(term.path("roster.csv"), []byte("name,email\nAnne Smith,anne@club.test\n"), 0o600))
			term.write("results.csv", "date,game,winner,loser\n1999,Go,Old Tom,A. Smith\n")
			term.must(os.Mkdir(term.path("reports"), 0o700))
			term.must(os.WriteFile(term.path("reports/red.txt"), []byte("Fog."), 0o600))
			if served {
				term.serve("club")
			} else {
				term.must(os.Mkdir(term.path("club"), 0o700))
				db, err := store.Open(term.path("club/induna.db"), time.Now())
				term.must(err)
				term.must(db.Close())
			}
			for _, c := range commandCases {
				want := c.want
				if served && c.served != "" {
					want = c.served
				}
				pattern, fails := strings.CutPrefix(want, "!")
				got := term.run("induna", append(strings.Fields(c.line), "--data", "club")...)
				said := got.stdout
				if fails {
					said += got.stderr
				}
				if got.failed != fails || !regexp.MustCompile(pattern).MatchString(said) || jsonNull.MatchString(said) || strings.Contains(said, "talking to the daemon") {
					t.Errorf("induna %s: want %q, got %+v", c.line, want, got)
				}
			}
		})
	}
}

func TestEveryCommandHasACase(t *testing.T) {
	parser := newParser(t)
	for _, leaf := range parser.Model.Leaves(false) {
		var words string
		for node := leaf; node.Type == kong.CommandNode; node = node.Parent {
			words = node.Name + " " + words
		}
		if !slices.ContainsFunc(commandCases, func(c commandCase) bool { return strings.HasPrefix(c.line+" ", words) }) {
			t.Errorf("there is no case for induna %s", words)
		}
	}
}
