package pruning_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// workload is a club's size, and how long it is followed.
type workload struct {
	diplomacy, zuluWar, tables int
	// played is the days of real play. Their mail is then filed in an empty mailbox, again and again, for so many days.
	played, days int
	// sample is how many letters each that is filed stands for, which saves time.
	sample int
	// pruneEvery is in days. The daemon does it hourly.
	pruneEvery int
	settings   string
}

// day is what one day of play added.
type day struct {
	mail        map[mailbox.Folder][][]byte
	logbookSize int64
}

// simulation follows a club of 60 members, some of whom have two seats.
type simulation struct {
	*players
	workload
	// seats counts those given out, and games has the name of the game now played in each place.
	seats int
	games map[string]string
	// standIn is backed up in the club's place, since only the backups' dates bear on pruning.
	standIn *store.Store

	founded        time.Time
	dailyGrowth    float64
	peak, unpruned int64
}

// running returns the game in a place, and starts one there if need be.
func (s *simulation) running(rules string, place int, roles ...engine.Role) string {
	slot := fmt.Sprint(rules, "-", place)
	if name := s.games[slot]; name != "" && !s.show(name).Over {
		return name
	}
	game := admin.NewGame{Name: fmt.Sprint(slot, "-", s.seats), Rules: rules}
	for _, role := range roles {
		game.Players = append(game.Players, admin.Player{Role: role, Address: member(s.seats % 60)})
		s.seats++
	}
	s.begin(game)
	s.games[slot] = game.Name
	return game.Name
}

// play has a turn in each game every three days, and two pieces of press a day from each power.
func (s *simulation) play(date int) day {
	today := day{mail: map[mailbox.Folder][][]byte{}}
	s.filed = func(folder mailbox.Folder, raw []byte) { today.mail[folder] = append(today.mail[folder], raw) }
	pages := s.provider.count(mailbox.Logbook)
	for place := range s.diplomacy {
		game := s.running("diplomacy", place, "austria", "england", "france", "germany", "italy", "russia", "turkey")
		s.negotiate(game, 2)
		if (date+place)%3 == 0 {
			s.takeTurn(game)
		}
	}
	for place := range s.zuluWar {
		if (date+place)%3 == 0 {
			s.takeTurn(s.running("zuluwar", place, "zulu", "british"))
		}
	}
	for place := range s.tables {
		if (date+place)%3 == 0 {
			s.moveAtTable(s.running("table", place, "axis", "allies"), date/3)
		}
	}
	newPages := mailer.RereadOptions{Folder: mailbox.Logbook, Newest: s.provider.count(mailbox.Logbook) - pages, Limits: message.DefaultLimits()}
	must(s.t, s.client.Reread(newPages, func(a message.Arrival) error {
		today.mail[mailbox.Logbook] = append(today.mail[mailbox.Logbook], a.Raw)
		return nil
	}))
	today.logbookSize = sizeOf(s.t, s.logbookFile())
	return today
}

func (s *simulation) logbookFile() string {
	return filepath.Join(s.disk.Path, s.Now().Format(time.DateOnly)+".log")
}

// repeat files a day's mail again. Each letter to the club is made a new one, and marked as dealt with today.
func (s *simulation) repeat(earlier day, date int) {
	sampled := func(folder mailbox.Folder) (letters [][]byte) {
		for i := date % s.sample; i < len(earlier.mail[folder]); i += s.sample {
			letters = append(letters, earlier.mail[folder][i])
		}
		return letters
	}
	must(s.t, s.Store.Update(func(tx *store.Tx) error {
		for _, raw := range sampled(mailbox.Handled) {
			raw = append(fmt.Appendf(nil, "X-Day: %d\r\n", s.Now().Unix()), raw...)
			s.provider.file(mailbox.Handled, raw)
			must(s.t, tx.SeenLetters().Put(sha256.Sum256(raw), store.SeenMark{At: s.Now(), Folder: mailbox.Handled}))
		}
		return nil
	}))
	for _, folder := range []mailbox.Folder{sentItems, mailbox.Logbook} {
		for _, raw := range sampled(folder) {
			s.provider.file(folder, raw)
		}
	}
	must(s.t, os.WriteFile(s.logbookFile(), nil, 0o600))
	must(s.t, os.Truncate(s.logbookFile(), earlier.logbookSize))
}

func sizeOf(t testing.TB, pattern string) (size int64) {
	files, err := filepath.Glob(pattern)
	must(t, err)
	for _, file := range files {
		info, err := os.Stat(file)
		must(t, err)
		size += info.Size()
	}
	return size
}

// databaseSize leaves out the room that bbolt takes in advance, as a backup does.
func (s *simulation) databaseSize() int64 {
	return sizeOf(s.t, s.backUpByHand())
}

func (s *simulation) used() int64 { return s.provider.used() * int64(s.sample) }

func (s *simulation) endDay(date int) {
	s.peak = max(s.peak, s.used())
	if date%s.pruneEvery == 0 {
		_, _, err := s.config.Backups.Round(s.standIn, s.Now())
		must(s.t, err)
		before := s.used()
		s.prune()
		s.unpruned += before - s.used()
	}
	s.skipToMidnight()
}

func (s *simulation) skipToMidnight() {
	s.instant.Store(s.Now().Truncate(clock.Day).Add(clock.Day).Unix())
}

func simulate(t *testing.T, w workload) *simulation {
	c := newClub(t, 0, w.settings, false)
	s := &simulation{players: playersOf(c), workload: w, games: map[string]string{}}
	s.skipToMidnight()
	var err error
	s.standIn, err = store.Open(filepath.Join(t.TempDir(), "stand-in.db"), c.Now())
	must(t, err)
	defer s.standIn.Close()
	var record []day
	for date := range w.played {
		record = append(record, s.play(date))
		s.skipToMidnight()
	}
	s.dailyGrowth = float64(s.databaseSize()) / float64(w.played)
	for _, folder := range folders[1:] {
		_, err := s.client.Sweep(mailer.Sweep{Folder: folder, ShortStart: true, Judge: func(mailer.Filed) (mailer.Verdict, error) {
			return mailer.Verdict{Delete: true}, nil
		}})
		must(t, err)
	}
	s.founded = s.Now()
	for date := range w.days {
		s.repeat(record[date%w.played], date)
		s.endDay(date)
	}
	s.unpruned += s.used()
	s.report(record)
	return s
}

// report takes the database to grow as it did in the days that were played.
func (s *simulation) report(record []day) {
	const megabyte = 1e6
	for _, folder := range folders[1:] {
		letters := 0
		size := 0
		for _, d := range record {
			for _, raw := range d.mail[folder] {
				letters++
				size += len(raw)
			}
		}
		s.t.Logf("%s takes %d letters and %.2f MB a day.", folder, letters/len(record), float64(size)/float64(len(record))/megabyte)
	}
	s.t.Logf("In %d days the mailbox peaks at %.0f MB. Unpruned, it would hold %.0f MB.", s.days, float64(s.peak)/megabyte, float64(s.unpruned)/megabyte)
	made, err := s.config.Backups.Made()
	must(s.t, err)
	backups := 0.0
	for _, at := range made {
		backups += s.dailyGrowth * float64(at.Sub(s.founded)/clock.Day)
	}
	s.t.Logf("The folder ends with a database of %.0f MB, %d backups of %.0f MB in all, and a logbook of %.0f MB.",
		s.dailyGrowth*float64(s.days)/megabyte, len(made), backups/megabyte, float64(sizeOf(s.t, filepath.Join(s.disk.Path, "*")))/megabyte)
}

func TestTenYearsOfSixtyMembersStayUnder2GB(t *testing.T) {
	if !*full {
		t.Skip("it takes some minutes; give -full")
	}
	s := simulate(t, workload{diplomacy: 5, zuluWar: 12, tables: 8, played: 63, days: 3653, sample: 16, pruneEvery: 1})
	if s.peak >= 2e9 {
		t.Errorf("the mailbox reached %d bytes", s.peak)
	}
}

func TestASmallClubsMailboxStopsGrowing(t *testing.T) {
	t.Parallel()
	const (
		days = 120
		kept = 12
	)
	settings := "[backup]\nkeep = 2\nkeep_months = 0\n[mailbox]\nkeep_history = '0'"
	s := simulate(t, workload{diplomacy: 1, zuluWar: 1, tables: 1, played: 3, days: days, sample: 2, pruneEvery: 4, settings: settings})
	if s.peak > s.unpruned*kept/days {
		t.Errorf("the mailbox reached %d bytes, of the %d that passed through it", s.peak, s.unpruned)
	}
}
