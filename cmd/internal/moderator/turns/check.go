package turns

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/system/filetree"
	"github.com/induna/induna/cmd/internal/system/sandbox"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// checkLimits are tight, since every letter with orders runs the checker and its receipt waits for that.
var checkLimits = sandbox.Limits{Time: 10 * time.Second, Output: 16 << 20}

// Check puts a seat's orders to its program's checker, and returns what that has to say. The checker
// is given none of the world but what its engine file lists, so it can tell a player no secret.
func (r Runner) Check(ctx context.Context, ref store.SeatRef, orders []byte) ([]string, error) {
	var c store.Campaign
	var seat store.CampaignSeat
	err := r.m.Store.View(func(tx *store.Tx) (err error) {
		c, err = tx.Campaigns().Get(ref.Game)
		if err != nil {
			return err
		}
		seat, err = tx.CampaignSeats().Get(ref)
		return err
	})
	if err != nil {
		return nil, err
	}
	e, err := campaigns.EngineOf(c)
	if err != nil || e.Check == nil {
		return nil, err
	}
	limits := checkLimits
	limits.Memory = int64(e.MemoryMB) << 20
	box, err := sandbox.New(r.m.Scratch, limits)
	if err != nil {
		return nil, err
	}
	defer box.Close()
	if err := r.layOutChecker(box, c, e); err != nil {
		return nil, err
	}
	if e.Dialect == campaign.Atlantis {
		orders = campaign.AtlantisOrders(orders, campaign.Faction{Number: seat.ID, Password: seat.Password()})
	}
	ordersFile := campaign.FileName(e.Orders, seat.ID, c.Turn)
	if err := filetree.Save(box.Root, filetree.File{Name: ordersFile}, bytes.NewReader(orders)); err != nil {
		return nil, err
	}
	return runChecker(ctx, box, c, e, ordersFile)
}

func (r Runner) layOutChecker(box *sandbox.Box, c store.Campaign, e *campaign.Engine) error {
	if e.CheckFiles == nil {
		return nil
	}
	world, err := worldOf(r.m.Store, c.Name, c.World)
	if err != nil {
		return err
	}
	wanted, err := checkersFiles(e, world)
	if err != nil {
		return err
	}
	files := r.m.Store.ReadBundles()
	for _, file := range wanted {
		if err := copyOut(box.Root, files, file); err != nil {
			return err
		}
	}
	return nil
}

// checkersFiles picks those of a world's files that its checker may read. It fails if any that the engine file names is missing.
func checkersFiles(e *campaign.Engine, world []store.BundledFile) (wanted []store.BundledFile, err error) {
	for _, pattern := range e.CheckFiles {
		before := len(wanted)
		for _, file := range world {
			if matches, _ := path.Match(pattern, file.Name); matches { // A bad pattern matches nothing.
				wanted = append(wanted, file)
			}
		}
		if len(wanted) == before {
			return nil, fmt.Errorf("the engine file has %q in check_files, and the world has no such file", pattern)
		}
	}
	return wanted, nil
}

func runChecker(ctx context.Context, box *sandbox.Box, c store.Campaign, e *campaign.Engine, ordersFile string) ([]string, error) {
	const findingsFile = "induna-findings.txt"
	checker, err := commandFor(c, e, c.Turn, e.Check, "{orders}", ordersFile, "{findings}", findingsFile)
	if err != nil {
		return nil, err
	}
	written, err := box.Run(ctx, checker)
	// Many a checker says by its status that it has found something.
	if failure, failed := errors.AsType[*sandbox.Failure](err); failed && failure.Exited && written != "" {
		err = nil
	}
	if err != nil {
		return nil, err
	}
	if slices.Contains(e.Check, "{findings}") {
		data, err := box.Root.ReadFile(findingsFile)
		if err != nil {
			return nil, fmt.Errorf("reading the checker's findings: %w", err)
		}
		written = strings.ToValidUTF8(string(data), "?")
	}
	written = strings.ReplaceAll(written, box.Root.Name()+string(filepath.Separator), "")
	findings := message.TidyLines(strings.Split(written, "\n"))
	if e.Dialect == campaign.Atlantis {
		findings = campaign.AtlantisFindings(findings)
	}
	const most = 100
	if len(findings) > most {
		findings = append(findings[:most], fmt.Sprintf("... and %d more lines", len(findings)-most))
	}
	return findings, nil
}
