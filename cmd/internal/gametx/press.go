package gametx

import (
	"fmt"
	"time"

	"github.com/induna/induna/engine"
)

// Press carries the messages between one game's players.
type Press struct{ game *Game }

// Press returns the game's.
func (g *Game) Press() Press { return Press{game: g} }

// Send journals a signed piece by its digest, keeps its text beside the journal, and delivers it.
func (p Press) Send(from engine.Role, press engine.Press, at time.Time) error {
	g := p.game
	press.Salt = g.Secret.Sign(fmt.Sprint("press ", g.Match.Entries))
	for _, reader := range g.listeners(press.To) {
		p.deliver(PressDelivered{From: from, Reader: reader, Press: press})
	}
	return p.journal(from, press, at)
}

// KeepLabelled journals something that an order has only a label for, unless the game has it already.
func (p Press) KeepLabelled(from engine.Role, labelled engine.Press, received time.Time) error {
	g := p.game
	if g.games.tx.Press().Has(g.Name, labelled.Digest()) {
		return nil
	}
	return p.journal(from, labelled, g.SealedAt(received))
}

func (p Press) journal(from engine.Role, press engine.Press, at time.Time) error {
	g := p.game
	if err := g.Apply(engine.Act{Kind: engine.ActPress, Role: from, At: at, Press: press.Digest()}); err != nil {
		return err
	}
	return p.keep(press)
}

func (p Press) deliver(delivery PressDelivered) {
	g := p.game
	g.Seat(delivery.Reader).Heard++
	g.emit(delivery)
}

func (p Press) keep(press engine.Press) error {
	g := p.game
	tx := g.games.tx
	g.pressKept = append(g.pressKept, press)
	// A restore brings an imported game's files after the press that lists them, which is then kept twice.
	if !tx.Press().Has(g.Name, press.Digest()) {
		g.FileBytes += SizeOf(press.Files)
	}
	if err := tx.Press().Put(g.Name, press); err != nil {
		return fmt.Errorf("storing press: %w", err)
	}
	return nil
}

// SizeOf adds up the bytes in some files.
func SizeOf(files []engine.File) int64 {
	var size int64
	for _, file := range files {
		size += int64(file.Size)
	}
	return size
}
