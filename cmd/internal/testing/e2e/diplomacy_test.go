//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy"
)

// The players follow a game that bots play in memory, and write as they would to the Judge.
func TestSevenPlayersReachASoloThroughPostfixAndDovecot(t *testing.T) {
	t.Parallel()
	h, open := realClub(t)
	about := diplomacy.Rules{}.About()
	members := map[engine.Role]member{}
	args := []string{"game", "new", "g", "--rules", about.Name, "--gunboat", "--press", "mixed"}
	for i, role := range about.Roles {
		members[role] = open(fmt.Sprint("p", i))
		args = append(args, fmt.Sprintf("%s=p%d@club.test", role, i))
	}
	h.run(args...)
	setup := engine.Setup{Version: about.Version, Roles: about.Roles, Scenario: about.Scenario}
	loaded, err := diplomacy.Rules{}.Open(setup)
	must(t, err)
	shadow, _, err := engine.Begin(loaded, setup, engine.Digest{quickSolo}, time.Time{})
	must(t, err)
	report := func(role engine.Role) letter {
		return members[role].expect(fmt.Sprintf("Hash of the record at step %d:", shadow.Proof.Step))
	}
	for status := shadow.State.Status(); !status.Over(); status = shadow.State.Status() {
		for _, role := range status.WaitingFor {
			orders := shadow.BotOrders(role, engine.Plain)
			typed := fmt.Sprintf("SIGNON %.1sg hunter2\n%s\n", role, strings.Join(orders, "\n"))
			if status.Turn == 1 && role == "france" {
				typed += "PRESS TO eg GREY\nWatch the south.\nENDPRESS\n"
			}
			members[role].reply(report(role), typed+"SIGNOFF")
			_, err := shadow.Apply(engine.Act{Kind: engine.ActOrders, Role: role, Lines: orders})
			must(t, err)
		}
		if status.Turn == 5 {
			h.signal(syscall.SIGKILL)
			h.start()
		}
		_, err := shadow.Apply(engine.Act{Kind: engine.ActRun})
		must(t, err)
	}
	summary := shadow.State.Status().Result.Summary
	t.Logf("after %d steps: %s", shadow.Proof.Step, summary)
	saved := t.TempDir()
	for _, role := range about.Roles {
		members[role].expect(summary)
		must(t, os.WriteFile(filepath.Join(saved, string(role)+".eml"), report(role).raw, 0o600))
	}
	members["germany"].expect("Grey press, which is not signed: | Watch the south.")
	h.run("export", "g", "-o", filepath.Join(saved, "g.jsonl"))
	h.run("verify", saved)
	if !strings.Contains(summary, "wins in") || h.logged("level=ERROR") {
		t.Errorf("the log has an error, or the game ended so: %s", summary)
	}
}

// quickSolo is a seed under which one bot soon wins.
const quickSolo = 37
