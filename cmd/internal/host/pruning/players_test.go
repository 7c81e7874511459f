package pruning_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// players write to a club as people do.
type players struct {
	*club
	random *rand.Rand
}

func playersOf(c *club) *players { return &players{c, rand.New(rand.NewPCG(1, 1))} }

func (p *players) show(game string) admin.Summary {
	summary, err := admin.New(p.Moderator).Show(store.SeatRef{Game: game})
	must(p.t, err)
	return summary
}

// reply carries the weight of the HTML that a mail program quotes. One in three carries the map as well, as some
// programs' do.
func (p *players) reply(from, game, typed string) {
	letter := p.newest[store.Addressee{To: from, Game: game}]
	quoted := []byte(letter.HTML)
	if len(letter.Enclosures) > 0 && p.random.IntN(3) == 0 {
		quoted = append(quoted, letter.Enclosures[0].Data...)
	}
	p.write(from, game, typed, message.Enclosure{Name: "quoted.bin", MediaType: "application/octet-stream", Data: quoted})
}

// takeTurn has everyone who is awaited send the plain bot's orders.
func (p *players) takeTurn(game string) {
	summary := p.show(game)
	for _, player := range summary.Players {
		if summary.Over || !summary.Awaits(player.Role) {
			continue
		}
		advice, err := p.Advise(moderator.AdviceRequest{Seat: store.SeatRef{Game: game, Role: player.Role}, Skill: engine.Plain})
		must(p.t, err)
		p.reply(player.Address, game, strings.Join(advice.Orders, "\n"))
	}
}

var words = strings.Fields("we should move on Munich in the fall if you will support me into Belgium and keep your fleet out of the Channel since Russia cannot be trusted")

// negotiate has each player send some pieces of private press, of 80 words.
func (p *players) negotiate(game string, pieces int) {
	summary := p.show(game)
	if summary.Over {
		return
	}
	for i, player := range summary.Players {
		others := slices.Delete(slices.Clone(summary.Players), i, i+1)
		for range pieces {
			text := fmt.Sprintf("PRESS %s:", others[p.random.IntN(len(others))].Role)
			for range 80 {
				text += " " + words[p.random.IntN(len(words))]
			}
			p.reply(player.Address, game, text)
		}
	}
}

// moveAtTable has the next player roll, and pass on a log of 50 KB that does not compress.
func (p *players) moveAtTable(game string, move int) {
	log := make([]byte, 50<<10)
	for i := range log {
		log[i] = byte(p.random.Uint32())
	}
	player := p.show(game).Players[move%2]
	file := message.Enclosure{Name: fmt.Sprintf("move%d.vlog", move), MediaType: "application/octet-stream", Data: log}
	p.write(player.Address, game, "ROLL 2d6 first attack\nROLL 2d6 second attack\nDONE", file)
}
