package archive

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/system/filetree"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/templates"
)

// mostOnPage is how much text a turn's page holds itself. The rest is in files beside it, which a browser loads as they come into view.
const mostOnPage = 250 << 10

// campaignSite writes one campaign's pages, with one turn in memory at a time.
type campaignSite struct {
	*Archive
	folder *siteFolder
	page   templates.CampaignPage
	// written has the size of each file so far.
	written map[string]int
}

// updateCampaign is updateGame for a campaign. Until that is over, its page has only what its public record does.
func (a *Archive) updateCampaign(f *siteFolder, folder string, g record.GameVersion) error {
	old := f.Games[folder]
	source := sha256.Sum256(fmt.Appendln(nil, g.Version, a.Club, a.Zone, a.Pages.Digest, a.Program))
	if source == old.Source && f.has(old.Files) {
		return nil
	}
	r, err := a.CampaignRecord(g.Name)
	if err != nil {
		return err
	}
	site := &campaignSite{Archive: a, folder: f, page: a.campaignPage(r, folder), written: map[string]int{}}
	for i := range site.page.Turns {
		if err := site.writeTurn(i); err != nil {
			return fmt.Errorf("turn %d: %w", site.page.Turns[i], err)
		}
	}
	index, err := a.Pages.CampaignPage(site.page)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := r.Write(&text); err != nil {
		return err
	}
	if err := site.write(templates.Files{"index.html": index, site.page.Game.Record: text.Bytes()}); err != nil {
		return err
	}
	for name := range old.Files {
		if _, kept := site.written[name]; !kept {
			f.remove(name)
		}
	}
	f.Games[folder] = gameManifest{Source: source, Listing: site.page.Game.Listing, Files: site.written}
	f.work.Drawn++
	return nil
}

func (a *Archive) campaignPage(r campaignrecord.Record, folder string) templates.CampaignPage {
	listing := templates.Listing{
		Name: r.Name, Title: r.Title, Folder: folder, Record: campaignrecord.FileName(r.Name), Campaign: true, Status: engine.Status{Turn: r.Turn},
		Started: r.Journal[0].At.In(a.Zone), Last: r.Journal[len(r.Journal)-1].At.In(a.Zone),
	}
	page := templates.CampaignPage{Umpired: r.Umpired}
	for _, e := range r.Journal {
		event := templates.CampaignEvent{Turn: e.Turn, Kind: string(e.Kind), Seat: e.Seat, Text: e.Text}
		if e.Roll != nil {
			event.Roll = &templates.SecretRoll{Number: e.Seq, Words: e.Roll.Words, Faces: e.Roll.Faces, Total: e.Roll.Total}
		}
		switch e.Kind {
		case campaign.Played:
			listing.Seats = len(e.Seats)
			page.Turns = append(page.Turns, e.Turn)
		case campaign.Begun, campaign.Revealed, campaign.Ended:
		default:
			page.Journal = append(page.Journal, event)
		}
	}
	if r.Seed == nil {
		page.Turns = nil
	} else {
		listing.Status.Result = &engine.Result{Summary: r.Result()}
	}
	page.Club = a.Club
	page.Game = templates.Replay{Listing: listing}
	return page
}

// write puts some files in the campaign's folder.
func (s *campaignSite) write(files templates.Files) error {
	placed := templates.Files{}
	for name, data := range files {
		placed[s.page.Game.Folder+"/"+name] = data
	}
	maps.Copy(s.written, sizes(placed))
	return s.folder.replace(nil, placed)
}

func (s *campaignSite) writeTurn(i int) error {
	turns := s.page.Turns
	turn := &turnPage{CampaignTurnPage: templates.CampaignTurnPage{Number: turns[i]}, files: templates.Files{}}
	if i > 0 {
		turn.Previous = templates.TurnPageName(turns[i-1])
	}
	if i+1 < len(turns) {
		turn.Next = templates.TurnPageName(turns[i+1])
	}
	err := filetree.Pipe(
		func(to io.Writer) error { return s.CampaignTurn(to, s.page.Game.Name, turn.Number) },
		func(from io.Reader) error { return filetree.Each(from, turn.add) },
	)
	if err != nil {
		return err
	}
	page := s.page
	page.Turn = &turn.CampaignTurnPage
	turn.files[templates.TurnPageName(turn.Number)], err = s.Pages.CampaignPage(page)
	if err != nil {
		return err
	}
	return s.write(turn.files)
}

// turnPage gathers one turn's files.
type turnPage struct {
	templates.CampaignTurnPage
	files  templates.Files
	onPage int
}

func (t *turnPage) add(f filetree.File, from io.Reader) error {
	data, err := io.ReadAll(from)
	if err != nil {
		return err
	}
	folder, name := path.Split(f.Name)
	shown := t.place(name, data)
	seat := engine.Role(strings.TrimSuffix(folder, "/"))
	if seat == "" {
		t.News = append(t.News, shown)
		return nil
	}
	first := len(t.Columns) == 0 || t.Columns[len(t.Columns)-1].Seat != seat
	if first {
		t.Columns = append(t.Columns, templates.SeatColumn{Seat: seat})
	}
	column := &t.Columns[len(t.Columns)-1]
	if first && name == campaignrecord.OrdersName(seat) {
		column.Orders = &shown
	} else {
		column.Reports = append(column.Reports, shown)
	}
	return nil
}

// place puts a file on the page, or beside it under a name that goes by its content.
func (t *turnPage) place(name string, data []byte) templates.PublishedFile {
	shown := templates.PublishedFile{Name: name, Picture: templates.IsPicture(name) && !utf8.Valid(data)}
	extension := strings.ToLower(path.Ext(name))
	switch {
	case shown.Picture:
	case t.onPage+len(data) <= mostOnPage:
		t.onPage += len(data)
		shown.Text = string(data)
		return shown
	default:
		// The mark tells a browser that the text is UTF-8, which a plain web server does not.
		data = append([]byte("\ufeff"), data...)
		extension = ".txt"
	}
	shown.Link = fmt.Sprintf("files/%.10x%s", sha256.Sum256(data), extension)
	t.files[shown.Link] = data
	return shown
}
