package turns

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/system/filetree"
	"github.com/induna/induna/cmd/internal/system/sandbox"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/store"
)

// Workshop is one run of a campaign's program, and what has come of it.
type Workshop struct {
	// Turn starts with the seats that take part, and is filled in by the run. World is the one that it leaves.
	Turn  store.CampaignTurn
	World []store.BundledFile

	db       *store.Store
	campaign store.Campaign
	engine   *campaign.Engine
	box      *sandbox.Box
	bundle   *store.BundleWriter
	// before has the files that it started with, by name, so that one which has not changed is not stored again.
	before map[string]store.BundledFile
	// commands counts those that have been run.
	commands int
	// places has the place in Turn.Seats of each of the program's IDs.
	places map[string]int
}

func (r Runner) openWorkshop(c store.Campaign, turn int) (*Workshop, error) {
	e, err := campaigns.EngineOf(c)
	if err != nil {
		return nil, err
	}
	limits := sandbox.Limits{Time: time.Duration(e.Seconds) * time.Second, Memory: int64(e.MemoryMB) << 20, Output: int64(e.OutputMB) << 20}
	box, err := sandbox.New(r.m.Scratch, limits)
	if err != nil {
		return nil, err
	}
	bundle, err := r.m.Store.NewBundle(r.m.Now())
	if err != nil {
		box.Close()
		return nil, err
	}
	turnSoFar := store.CampaignTurn{Turn: turn, Bundles: []store.BundleID{bundle.ID()}}
	return &Workshop{Turn: turnSoFar, db: r.m.Store, campaign: c, engine: e, box: box, bundle: bundle, before: map[string]store.BundledFile{}}, nil
}

// Close deletes the copy of the world, and whatever was stored and has not been kept.
func (w *Workshop) Close() {
	w.box.Close()
	w.bundle.Close()
}

// KeepWorld stores the list of the world that the run has left.
func (w *Workshop) KeepWorld(c *campaigns.Campaign) (err error) {
	w.Turn.After, err = campaigns.AddWorld(c, w.World)
	return err
}

func (w *Workshop) remark(format string, args ...any) {
	const most = 20
	if len(w.Turn.Remarks) < most {
		w.Turn.Remarks = append(w.Turn.Remarks, fmt.Sprintf(format, args...))
	}
}

// placeSeats notes what the program calls each seat, as far as that is known.
func (w *Workshop) placeSeats() {
	w.places = map[string]int{}
	for i, part := range w.Turn.Seats {
		if part.ID != "" {
			w.places[part.ID] = i
		}
	}
}

func (w *Workshop) claim(name string) (campaign.Claim, error) {
	return w.engine.Claim(name, func(id string) bool {
		_, seated := w.places[id]
		return seated
	})
}

func worldOf(db *store.Store, name string, number int) (files []store.BundledFile, err error) {
	err = db.View(func(tx *store.Tx) error {
		files, err = tx.CampaignTurns().World(name, number)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading the world of %s: %w", name, err)
	}
	return files, nil
}

func copyOut(root *os.Root, files *store.BundleReader, file store.BundledFile) error {
	copied := filetree.File{Name: file.Name, Executable: file.Executable, Folder: file.Folder}
	return filetree.Create(root, copied, func(to io.Writer) error { return files.Copy(to, file) })
}

// layOut copies a stored world into the box. A file that has since become a new seat's is left out, or it would pass for fresh.
func (w *Workshop) layOut(number int) error {
	world, err := worldOf(w.db, w.campaign.Name, number)
	if err != nil {
		return err
	}
	w.Turn.Before = number
	w.placeSeats()
	files := w.db.ReadBundles()
	for _, file := range world {
		claim, err := w.claim(file.Name)
		if err != nil {
			return err
		}
		if claim.Use != campaign.InWorld && !file.Folder {
			continue
		}
		w.before[file.Name] = file
		if err := copyOut(w.box.Root, files, file); err != nil {
			return fmt.Errorf("copying the world: %w", err)
		}
	}
	return nil
}

func (w *Workshop) write(name string, data []byte) error {
	return filetree.Save(w.box.Root, filetree.File{Name: name}, bytes.NewReader(data))
}

// run works out a turn in the world that is in the box.
func (w *Workshop) run(ctx context.Context, orders ordersSource) error {
	prepare := func(_ store.SeatTurn, text []byte) []byte { return text }
	if w.engine.Dialect == campaign.Atlantis {
		var err error
		prepare, err = w.enrolFactions()
		if err != nil {
			return err
		}
	}
	for i := range w.Turn.Seats {
		if err := w.handIn(&w.Turn.Seats[i], orders, prepare); err != nil {
			return fmt.Errorf("handing in the orders of %s: %w", w.Turn.Seats[i].Role, err)
		}
	}
	if err := w.runCommands(ctx, w.engine.Run, ""); err != nil {
		return err
	}
	if err := w.collect(); err != nil {
		return err
	}
	if len(w.Turn.Seats) > 0 && !slices.ContainsFunc(w.Turn.Seats, hasReport) {
		expected := campaign.FileName(w.engine.Reports[0], w.Turn.Seats[0].ID, w.Turn.Turn)
		return fmt.Errorf("the program wrote no report for any seat; by its engine file, there should be a plain file such as %s", expected)
	}
	return nil
}

// handIn gives the program a seat's orders, or its wish to join. They are stored as they were written.
func (w *Workshop) handIn(part *store.SeatTurn, orders ordersSource, prepare func(store.SeatTurn, []byte) []byte) error {
	part.FormerID = part.ID
	if part.New {
		if w.engine.Join == "" {
			return nil
		}
		return w.write(campaign.FileName(w.engine.Join, part.ID, w.Turn.Turn), nil)
	}
	text, err := orders(part.Role)
	if err != nil || text == nil {
		return err
	}
	stored, err := w.bundle.Add(campaignrecord.OrdersName(part.Role), bytes.NewReader(text))
	if err != nil {
		return err
	}
	part.Orders = &stored
	return w.write(campaign.FileName(w.engine.Orders, part.ID, w.Turn.Turn), prepare(*part, text))
}

// runCommands runs some of the engine file's, and then renames the files that it says to.
func (w *Workshop) runCommands(ctx context.Context, commands [][]string, input string) error {
	var seats []string
	for _, part := range w.Turn.Seats {
		seats = append(seats, cmp.Or(part.ID, string(part.Role)))
	}
	for _, words := range commands {
		w.commands++
		seed := campaign.ProgramSeed(w.campaign.Seed, w.Turn.Turn, w.commands)
		c, err := commandFor(w.campaign, w.engine, w.Turn.Turn, words, "{seed}", seed)
		if err != nil {
			return err
		}
		c.Env = append(c.Env, "INDUNA_SEED="+seed, "INDUNA_SEATS="+strings.Join(seats, " "))
		c.Input = input
		if _, err := w.box.Run(ctx, c); err != nil {
			return err
		}
	}
	return w.rename()
}

// commandFor fills in one of the engine file's commands. More has other placeholders, each before its value.
// Every value is the host's or the moderator's own.
func commandFor(c store.Campaign, e *campaign.Engine, turn int, words []string, more ...string) (sandbox.Command, error) {
	self, err := os.Executable()
	if err != nil {
		return sandbox.Command{}, fmt.Errorf("finding Induna's own program: %w", err)
	}
	values := strings.NewReplacer(append(more, "{program}", c.Program.Path, "{folder}", c.Program.Folder, "{induna}", self, "{turn}", strconv.Itoa(turn))...)
	filled := sandbox.Command{Env: []string{"INDUNA_TURN=" + strconv.Itoa(turn)}}
	for _, word := range words {
		filled.Args = append(filled.Args, values.Replace(word))
	}
	for _, name := range slices.Sorted(maps.Keys(e.Env)) {
		filled.Env = append(filled.Env, name+"="+values.Replace(e.Env[name]))
	}
	return filled, nil
}

func (w *Workshop) rename() error {
	for _, from := range slices.Sorted(maps.Keys(w.engine.Rename)) {
		if info, err := w.box.Root.Lstat(from); err != nil || !info.Mode().IsRegular() {
			return fmt.Errorf("the program did not write %s, which its engine file says to rename", from)
		}
		if err := w.box.Root.Rename(from, w.engine.Rename[from]); err != nil {
			return err
		}
	}
	return nil
}
