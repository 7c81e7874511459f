//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"github.com/induna/induna/cmd/internal/testing/mailstack"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/store"
)

// restoreTest is a club of two games, one against the bot, that has been backed up and has then played on.
type restoreTest struct {
	*host
	*club
	account mailer.Account
	// backup is a file, and copied is the whole folder as it was at that time.
	backup, copied string
	records        string
}

func newRestoreTest(t *testing.T, account func(string) mailer.Account, mail, more string) *restoreTest {
	s := &restoreTest{account: account(moderator), backup: filepath.Join(t.TempDir(), "backup.db"), copied: filepath.Join(t.TempDir(), "club")}
	s.host = newHost(t, s.account, mail+"\n"+more)
	s.club = s.found(2, 3, account)
	s.start()
	s.play(t)
	s.letters(2)
	s.run("backup", "-o", s.backup)
	s.signal(syscall.SIGTERM)
	must(t, os.CopyFS(s.copied, os.DirFS(s.data)))
	s.start()
	s.letters(6)
	s.records = s.exports()
	return s
}

// letters lets some go, and waits for all that comes of them.
func (s *restoreTest) letters(count int) {
	client, err := s.account.Browse(s.t.Context())
	must(s.t, err)
	defer client.Close()
	filed := func() int {
		ids, err := client.Search(mailbox.Handled, mailer.Filter{})
		must(s.t, err)
		return len(ids)
	}
	before := filed()
	for range count {
		s.releaseOne()
	}
	s.await("the club to be idle", func() bool {
		waiting, _ := client.Search(mailbox.Incoming, mailer.Filter{})
		return filed() >= before+count && len(waiting) == 0 && s.unanswered.Load() == 0 &&
			!strings.Contains(s.run("game", "show", "g1"), "waiting for zulu") && len(s.outbox().Letters) == 0
	})
}

func (s *restoreTest) releaseOne() {
	select {
	case s.gate <- struct{}{}:
	case <-time.After(timeout):
		s.t.Fatal("no player has a letter to send")
	}
}

// exports are public ones, since a look at a seat's secrets would itself be journalled. Their hashes cover the rest.
func (s *restoreTest) exports() (all string) {
	for _, g := range s.games {
		all += s.run("export", g.name)
	}
	return all
}

// loseDisk leaves only the settings.
func (s *restoreTest) loseDisk() {
	s.signal(syscall.SIGTERM)
	for _, name := range []string{"induna.db", "logbook", "backups"} {
		must(s.t, os.RemoveAll(filepath.Join(s.data, name)))
	}
}

// playOn checks that the club is as it was, and then that it finishes with the dice of the script.
func (s *restoreTest) playOn(logs string) {
	s.start()
	s.await("the club to catch up", func() bool { return s.logged(`msg="caught up"`) })
	if s.exports() != s.records || !s.logged(logs) || !s.logged("games_held=[] games_lost=[]") {
		s.t.Fatalf("the records differ, or the log lacks %q", logs)
	}
	close(s.gate)
	s.await("the games to end", func() bool { return s.playing.Load() == 0 })
	s.run("check")
	s.signal(syscall.SIGTERM)
	for _, g := range s.games {
		s.read(func(tx *store.Tx) error {
			journal, err := tx.Journals().Entries(g.name)
			s.checkJournal(g, journal, &totals{})
			return err
		})
	}
}

const noPages = "[backup]\nlogbook_in_mailbox = false"

func TestRestoring(t *testing.T) {
	for name, c := range map[string]struct {
		logs    string
		restore func(*restoreTest)
	}{
		"under a running daemon": {"games_updated=", func(s *restoreTest) { s.run("restore", s.backup) }},
		"on a new disk":          {"letters_played_again=0", func(s *restoreTest) { s.loseDisk(); s.run("restore", s.backup) }},
		"after a kill, with the newest backup": {"games_updated=2", func(s *restoreTest) {
			s.signal(syscall.SIGKILL)
			must(s.t, os.Truncate(filepath.Join(s.data, "induna.db"), 0))
			s.run("restore")
		}},
		"by putting back the whole folder": {"games_updated=", func(s *restoreTest) {
			s.loseDisk()
			s.data = s.copied
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newRestoreTest(t, mailSystem(t), "", "")
			c.restore(s)
			s.playOn(c.logs)
		})
	}
}

func TestRestoringFromLettersAloneThroughDovecot(t *testing.T) {
	t.Parallel()
	stack := mailstack.Start(t)
	account := func(address string) mailer.Account { return stack.Account(address, mailer.ImplicitTLS) }
	s := newRestoreTest(t, account, "ca_file = '"+stack.Env["MAIL_CA"]+"'", noPages)
	s.loseDisk()
	s.run("restore", s.backup)
	s.playOn("msg=letter")
	if s.logged("letters_played_again=0") {
		t.Error("no letter was read again")
	}
}

func TestAGameShortOfItsLettersIsHeld(t *testing.T) {
	t.Parallel()
	if *postfix {
		t.Skip("skipped: this deletes letters without TLS")
	}
	account := mailSystem(t)
	s := newRestoreTest(t, account, "", noPages)
	master := openMailbox(t, account("master@club.test"))
	// The seeds are random, and a short game may be over already. Its players have nothing more to send.
	running := slices.DeleteFunc(slices.Clone(s.games), func(g *game) bool {
		return !strings.Contains(s.run("game", "show", g.name, "--json"), `"over": false`)
	})
	s.loseDisk()
	client, err := imapclient.DialInsecure(s.account.IMAP.Addr, nil)
	must(t, err)
	defer client.Close()
	must(t, client.Login(moderator, s.account.Password).Wait())
	_, err = client.Select(string(mailbox.Handled), nil).Wait()
	must(t, err)
	must(t, client.Store(imap.SeqSet{{Start: 1}}, &imap.StoreFlags{Op: imap.StoreFlagsAdd, Flags: []imap.Flag{imap.FlagDeleted}}, nil).Close())
	must(t, client.Expunge().Close())
	s.run("restore", s.backup)
	s.start()
	s.await("the club to catch up", func() bool { return s.logged(`msg="caught up"`) })

	// The players know nothing of it, and reply to their newest reports.
	for range running {
		s.releaseOne()
	}
	onHold := func(l letter) bool {
		return strings.Contains(l.text, "could not be brought back exactly") || strings.Contains(l.text, "RESUME")
	}
	s.await("the master to be told", func() bool { return len(master.find(onHold)) > 0 })
	for _, g := range s.games {
		if !strings.Contains(s.run("game", "show", g.name, "--json"), `"cause": `) {
			continue
		}
		for _, box := range g.boxes {
			s.await("a player to be told", func() bool { return len(box.find(onHold)) > 0 })
		}
		s.run("game", "resume", g.name)
		s.run("check")
		return
	}
	t.Error("no game is on hold")
}
