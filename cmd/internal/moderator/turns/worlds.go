package turns

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/system/filetree"
	"github.com/induna/induna/cmd/internal/system/sandbox"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// In a stream from the host, these start the names of a world's files and of some orders.
const (
	WorldFolder  = "world/"
	OrdersFolder = "orders/"
)

// receive puts the world from a stream in the box, and reports whether there was one. It returns any orders by the seats that they are named for.
func (w *Workshop) receive(from io.Reader) (hasWorld bool, orders map[engine.Role][]byte, err error) {
	orders = map[engine.Role][]byte{}
	files := 0
	err = filetree.Each(from, func(f filetree.File, data io.Reader) error {
		files++
		if files > sandbox.MostFiles {
			return fmt.Errorf("a world can have at most %d files", sandbox.MostFiles)
		}
		if name, isWorld := strings.CutPrefix(f.Name, WorldFolder); isWorld {
			hasWorld = true
			f.Name = name
			return filetree.Save(w.box.Root, f, data)
		}
		raw, err := io.ReadAll(io.LimitReader(data, 2*campaigns.MostOrderBytes))
		if err != nil || f.Folder || strings.HasPrefix(path.Base(f.Name), ".") {
			return err
		}
		orders[engine.Role(strings.ToLower(strings.TrimSuffix(path.Base(f.Name), ".txt")))], err = message.Attachment{Data: raw}.Text()
		if err != nil {
			return fmt.Errorf("reading %s: %w", f.Name, err)
		}
		return nil
	})
	if err != nil || !hasWorld {
		return false, orders, err
	}
	return true, orders, w.settle()
}

// settle does any renaming that the world's last master left undone.
func (w *Workshop) settle() error {
	behind := w.engine.Dialect != campaign.Atlantis || w.isAhead()
	for from, to := range w.engine.Rename {
		if _, err := w.box.Root.Lstat(from); err != nil {
			continue
		}
		var err error
		if behind {
			err = w.box.Root.Rename(from, to)
		} else {
			err = w.box.Root.Remove(from)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Opening is what a host asks a new campaign to start from.
type Opening struct {
	Seats []engine.Role
	// World is a stream that has one under WorldFolder, or nil if the program is to make it.
	World io.Reader
	// Turn is the first that orders are for, or 0 if the world is to say.
	Turn int
}

// Open makes or takes in a new campaign's world, and finds each seat's first report. Any seat that the result
// lacks is for the program to make in the first turn. The caller closes the result, once it has been published.
func (r Runner) Open(ctx context.Context, c store.Campaign, o Opening) (*Workshop, error) {
	w, err := r.openWorkshop(c, max(0, o.Turn-1))
	if err != nil {
		return nil, err
	}
	w.Turn.Opening = true
	if o.World == nil {
		err = w.makeWorld(ctx, o.Seats)
	} else {
		err = w.adoptWorld(ctx, o)
	}
	if err == nil {
		_, err = checkersFiles(w.engine, w.World)
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func noOrders(engine.Role) ([]byte, error) { return nil, nil }

func (w *Workshop) addSeat(role engine.Role, isNew bool) {
	part := store.SeatTurn{Role: role, ID: w.engine.ID(string(role)), New: isNew}
	if isNew && w.engine.Dialect == campaign.Atlantis {
		part.ID = ""
	}
	w.Turn.Seats = append(w.Turn.Seats, part)
}

func (w *Workshop) makeWorld(ctx context.Context, seats []engine.Role) error {
	if w.engine.New == nil {
		return fmt.Errorf("the engine file of %s does not say how to make a world, so name a folder that holds one with --world", w.engine.Title)
	}
	for _, role := range seats {
		w.addSeat(role, w.engine.MakesSeats())
	}
	if err := w.runCommands(ctx, w.engine.New, w.engine.NewInput); err != nil {
		return err
	}
	if w.engine.MakesSeats() {
		return w.run(ctx, noOrders)
	}
	return w.collect()
}

func (w *Workshop) adoptWorld(ctx context.Context, o Opening) error {
	if _, _, err := w.receive(o.World); err != nil {
		return err
	}
	if w.engine.Dialect == campaign.Atlantis {
		return w.adoptAtlantis(ctx, o)
	}
	for _, role := range o.Seats {
		w.addSeat(role, false)
	}
	if o.Turn == 0 {
		if err := w.numberByReports(); err != nil {
			return err
		}
	}
	return w.collect()
}

// numberByReports takes the first turn to be the one in the names of the world's newest reports, if they have any.
func (w *Workshop) numberByReports() error {
	w.placeSeats()
	files, err := w.survey()
	for _, f := range files {
		w.Turn.Turn = max(w.Turn.Turn, f.Turn-1)
	}
	return err
}

func (w *Workshop) adoptAtlantis(ctx context.Context, o Opening) error {
	roster, err := w.readRoster()
	if err != nil {
		return err
	}
	for _, role := range o.Seats {
		numbered := spelling.IsNumber(string(role))
		if numbered && !campaign.IsPlayersFaction(string(role)) {
			return fmt.Errorf("%s cannot be a seat, since factions 1 and 2 are the guards and the monsters", role)
		}
		if numbered || roster.Fresh {
			w.addSeat(role, !numbered)
		}
	}
	if roster.Fresh {
		return w.run(ctx, noOrders)
	}
	if o.Turn == 0 {
		w.Turn.Turn = max(0, roster.Turn-1)
	}
	w.markSeats(roster)
	if err := w.write(campaign.RosterFile, roster.Bytes()); err != nil {
		return err
	}
	return w.collect()
}

// WriteWorld writes a stream of the files in one of a campaign's worlds.
func (r Runner) WriteWorld(to filetree.Writer, name string, number int) error {
	world, err := worldOf(r.m.Store, name, number)
	if err != nil {
		return err
	}
	return WriteFiles(to, r.m.Store.ReadBundles(), world)
}

// WriteFiles adds some stored files to a stream.
func WriteFiles(to filetree.Writer, from *store.BundleReader, files []store.BundledFile) error {
	for _, file := range files {
		data, err := to.Begin(filetree.File{Name: file.Name, Size: file.Size, Executable: file.Executable, Folder: file.Folder})
		if err == nil && !file.Folder {
			err = from.Copy(data, file)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// PutWorld replaces a campaign's world with one from a stream, and records that for the players. The caller holds the Lock.
func (r Runner) PutWorld(name string, from io.Reader, reason string) error {
	c, seats, err := r.read(name)
	if err != nil {
		return err
	}
	w, err := r.openWorkshop(c, c.Turn)
	if err != nil {
		return err
	}
	defer w.Close()
	hasWorld, _, err := w.receive(from)
	if err != nil || !hasWorld {
		return cmp.Or(err, errors.New("the folder is empty, so it is no world"))
	}
	for _, seat := range seats {
		if seat.InPlay() && !seat.New {
			w.Turn.Seats = append(w.Turn.Seats, store.SeatTurn{Role: seat.Role, ID: seat.ID})
		}
	}
	if err := w.collect(); err != nil {
		return err
	}
	return r.commit(c, func(c *campaigns.Campaign) error { return campaigns.ReplaceWorld(c, w.Turn, w.World, reason) })
}

// Correction is how the last turn is to be run again.
type Correction struct {
	Reason string
	// Files, if set, is a stream with the world to start from, or orders in place of some seats', or both.
	Files io.Reader
}

// Rerun runs the last turn again, with the same seeds, and sends everyone the new result. The caller holds the Lock.
func (r Runner) Rerun(ctx context.Context, name string, fix Correction) error {
	var c store.Campaign
	var last store.CampaignTurn
	err := r.m.View(func(t *moderator.Tx) error {
		loaded, err := campaigns.Load(t.Club, name)
		if err != nil {
			return err
		}
		c = loaded.Campaign
		if err := campaigns.CheckRerun(loaded); err != nil {
			return err
		}
		last, err = t.Store.CampaignTurns().Get(name, c.Turn-1)
		return err
	})
	if err != nil {
		return err
	}
	w, err := r.openWorkshop(c, last.Turn)
	if err != nil {
		return err
	}
	defer w.Close()
	orders, err := w.layOutAgain(last, fix)
	if err != nil {
		return err
	}
	if err := w.run(ctx, orders); err != nil {
		return err
	}
	if c.World != last.After {
		w.remark("The world that was put in after the first run has been replaced, so its changes must be made again.")
	}
	return r.commit(c, func(c *campaigns.Campaign) error {
		if err := w.KeepWorld(c); err != nil {
			return err
		}
		c.Notice = slices.Concat(last.Notice, c.Notice)
		return campaigns.Publish(c, w.Turn, fix.Reason)
	})
}

// layOutAgain sets up the box as it was for an earlier run, but for a correction, and returns the orders.
func (w *Workshop) layOutAgain(last store.CampaignTurn, fix Correction) (ordersSource, error) {
	for _, part := range last.Seats {
		w.Turn.Seats = append(w.Turn.Seats, store.SeatTurn{Role: part.Role, ID: part.FormerID, New: part.New})
	}
	var hasWorld bool
	var corrected map[engine.Role][]byte
	if fix.Files != nil {
		var err error
		hasWorld, corrected, err = w.receive(fix.Files)
		if err != nil {
			return nil, err
		}
	}
	for role := range corrected {
		if last.Seat(role) == nil {
			return nil, fmt.Errorf("there are orders for %q, which was no seat in turn %d; name each file SEAT.txt", role, last.Turn)
		}
	}
	files := w.db.ReadBundles()
	orders := func(role engine.Role) ([]byte, error) {
		if text, found := corrected[role]; found {
			return append([]byte{}, text...), nil
		}
		if stored := last.Seat(role).Orders; stored != nil {
			return files.Bytes(*stored)
		}
		return nil, nil
	}
	w.Turn.Before = last.Before
	if hasWorld {
		return orders, nil
	}
	return orders, w.layOut(last.Before)
}
