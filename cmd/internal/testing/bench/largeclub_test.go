//go:build linux

package bench

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/club/roster"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/table"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

var largeClubFolder = flag.String("club", "", "a folder in which the large club is built once, and then kept")

// The large club's size.
const (
	largeMembers = 5000
	oldSteps     = 5000
	oldFiles     = 20
	oldFileBytes = 10_000_000
)

// The large club's games.
const (
	// oldTable has oldSteps and oldFiles. Its seats are north and south.
	oldTable = "old"
	// wideTable has the most seats that a table can, named seat0, seat1 and so on.
	wideTable = "wide"
	// zuluGame and diplomacyGame stand at their starts.
	zuluGame      = "zulu"
	diplomacyGame = "dip"
	// ordinaryGame is Zulu War, and is kept for the player whose letters are timed.
	ordinaryGame = "ordinary"
)

// Those who write to the large club. The greedy player has the first seat in every game but ordinaryGame.
var (
	greedyPlayer   = player(0)
	ordinaryPlayer = player(100)
	ordinaryRival  = player(101)
	clubMaster     = "master@club.test"
)

// largeClub is a data folder that is only ever copied.
type largeClub struct {
	data string
	// keys has the newest key of each address and game. With no game, it is the member's.
	keys map[string]message.Key
}

func keyName(address, game string) string { return address + " " + game }

// memberName is that of player(n). Each has a surname of their own.
func memberName(n int) string {
	given := []string{"Anne", "Bob", "Carla", "Dev", "Elsa", "Femi", "Gus", "Hana", "Ivo", "Jill"}
	starts := []string{"Ash", "Black", "Cold", "Dun", "East", "Fair", "Green", "High", "Iron", "King"}
	middles := []string{"an", "bel", "cor", "del", "en", "fen", "gar", "hol", "in", "ley"}
	ends := []string{"by", "den", "ford", "ham", "more", "stead", "ton", "well", "wick", "worth"}
	return given[n%10] + " " + starts[n/5%10] + middles[n/50%10] + ends[n/500%10] + []string{"", "e", "s", "er", "son"}[n%5]
}

// openLargeClub builds the club in a folder, unless it is there already.
func openLargeClub(tb testing.TB, data string) *largeClub {
	large := &largeClub{data: data}
	keysFile := filepath.Join(data, "keys.json")
	text, err := os.ReadFile(keysFile)
	if errors.Is(err, fs.ErrNotExist) {
		must(tb, os.MkdirAll(data, 0o700))
		text, err = json.Marshal(buildLargeClub(tb, data))
		must(tb, err)
		err = os.WriteFile(keysFile, text, 0o600)
	}
	must(tb, err)
	must(tb, json.Unmarshal(text, &large.keys))
	return large
}

func buildLargeClub(tb testing.TB, data string) map[string]message.Key {
	c := openClub(tb, data)
	if games, err := c.List(); err != nil || len(games) > 0 {
		tb.Fatalf("%s holds a club that is not whole; empty it, or name another folder", data)
	}
	// Nobody's rate is to be spent already.
	c.Now = func() time.Time { return time.Now().Add(-2 * time.Hour) }

	sheet := []byte("Name,Email,Rating,Games\n")
	for n := range largeMembers {
		sheet = fmt.Appendf(sheet, "%s,%s,%d,%d\n", memberName(n), player(n), 1000+n%1000, 10+n%30)
	}
	sheet = fmt.Appendf(sheet, "The Master,%s,,\n", clubMaster)
	_, err := c.ImportRoster(admin.Roster{File: sheet, Options: roster.Options{Quiet: true}})
	must(tb, err)

	var seats []engine.Role
	for n := range engine.MostSeats {
		seats = append(seats, engine.Role(fmt.Sprint("seat", n)))
	}
	c.seat(oldTable, "table", 0, "north", "south")
	c.seat(wideTable, "table", 0, seats...)
	c.seat(zuluGame, "zuluwar", 0, "zulu", "british")
	c.seat(diplomacyGame, "diplomacy", 0, "france", "austria", "england", "germany", "italy", "russia", "turkey")
	c.seat(ordinaryGame, "zuluwar", 100, "zulu", "british")

	acts := []string{"ROLL 2d6+1 attack", "DRAW events\nSEAL plan: left", "ROLL ON combat 2-1", "PLAY HAND\nREVEAL plan\nRESHUFFLE events", "HIDE Hornet AT A1\nSEARCH A2"}
	north := store.Addressee{To: greedyPlayer, Game: oldTable}
	for step := range oldSteps {
		typed := acts[step%len(acts)]
		if step%50 == 49 {
			typed += "\nDONE"
		}
		c.play(letterFrom(north, c.newest[north].Key, plainText+typed), 2)
		if step%50 == 49 {
			south := store.Addressee{To: player(1), Game: oldTable}
			c.play(letterFrom(south, c.newest[south].Key, plainText+"DONE"), 2)
		}
		if step%(oldSteps/oldFiles) == 0 {
			file := filePart(fmt.Sprintf("move%d.zip", step), noise(oldFileBytes, uint64(step)))
			c.play(letterFrom(north, c.newest[north].Key, multipart("b", plainText+"SEND", file)), 2)
		}
	}
	for _, address := range []string{greedyPlayer, clubMaster} {
		c.play(letterFrom(store.Addressee{To: address}, "", plainText+"HELP"), 1)
	}
	must(tb, c.Store.Close())

	keys := map[string]message.Key{}
	for seat, letter := range c.newest {
		keys[keyName(seat.To, seat.Game)] = letter.Key
	}
	return keys
}

// seat starts a game among the players from some number on.
func (c *club) seat(name, rules string, first int, roles ...engine.Role) {
	game := admin.NewGame{Name: name, Rules: rules, Master: clubMaster, Pace: 60 * 24 * time.Hour}
	if rules == "table" {
		game.ScenarioName = "sampler"
		game.Scenario = table.Rules{}.About().Variants["sampler"]
	}
	for n, role := range roles {
		game.Players = append(game.Players, admin.Player{Role: role, Address: player(first + n)})
	}
	_, err := c.Start(game)
	must(c.tb, err)
	c.collect()
}

// noise is bytes that cannot be packed, and that differ with the seed.
func noise(size int, seed uint64) []byte {
	var key [32]byte
	copy(key[:], fmt.Sprint("noise ", seed))
	data := make([]byte, size)
	_, _ = rand.NewChaCha8(key).Read(data) // It never fails.
	return data
}

// letterFrom gives a header to a body, which starts with its own Content-Type.
func letterFrom(seat store.Addressee, key message.Key, body string) []byte {
	subject := string(key)
	if seat.Game != "" {
		subject = fmt.Sprintf("Re: [%s] %s", seat.Game, key)
	}
	header := fmt.Sprintf("From: %s\r\nTo: %s\r\nSubject: %s\r\nMessage-ID: <%x@club.test>\r\nMIME-Version: 1.0\r\n", seat.To, clubAddress, subject, rand.Uint64())
	return []byte(header + strings.ReplaceAll(strings.ReplaceAll(body, "\r\n", "\n"), "\n", "\r\n"))
}

// letter is a reply from an address to its newest letter about a game, or about the club if the game is empty.
// It has no key if the address has had no such letter.
func (l *largeClub) letter(address, game, body string) []byte {
	return letterFrom(store.Addressee{To: address, Game: game}, l.keys[keyName(address, game)], body)
}

// copyTo returns a data folder with a copy of the club, which has reached the disk.
func (l *largeClub) copyTo(tb testing.TB, data string) string {
	from, err := os.Open(database(l.data))
	must(tb, err)
	defer from.Close()
	to, err := os.OpenFile(database(data), os.O_CREATE|os.O_WRONLY, 0o600)
	must(tb, err)
	defer to.Close()
	_, err = to.ReadFrom(from)
	must(tb, err)
	must(tb, to.Sync())
	return data
}
