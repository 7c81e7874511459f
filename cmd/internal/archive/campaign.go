package archive

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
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
	out  *gameWriter
	page templates.CampaignPage
	// turn writes a stream of one turn's files.
	turn func(to io.Writer, name string, turn int) error
}

// planCampaign reads a campaign. Until that is over, its page has only what its public record does.
func (a *Archive) planCampaign(frame templates.Replay, version string) gamePlan {
	write := func(w *gameWriter) error {
		r, err := a.CampaignRecord(frame.Name)
		if err != nil {
			return err
		}
		var text bytes.Buffer
		if err := r.Write(&text); err != nil {
			return err
		}
		site := campaignSite{Archive: a, out: w, page: a.campaignPage(r, frame), turn: a.CampaignTurn}
		return site.writeAll(text.Bytes())
	}
	return gamePlan{source: []byte(version), write: write}
}

func (s *campaignSite) writeAll(recordText []byte) error {
	s.page.Club = s.Club
	for i := range s.page.Turns {
		if err := s.writeTurn(i); err != nil {
			return fmt.Errorf("turn %d: %w", s.page.Turns[i], err)
		}
	}
	index, err := s.Pages.CampaignPage(s.page)
	if err != nil {
		return err
	}
	s.out.Listing = s.page.Game.Listing
	return s.write(templates.Files{"index.html": index, s.page.Game.Record: recordText})
}

func (a *Archive) campaignPage(r campaignrecord.Record, frame templates.Replay) templates.CampaignPage {
	page := templates.CampaignPage{WebPage: templates.WebPage{Game: frame}, Umpired: r.Umpired}
	listing := &page.Game.Listing
	listing.Name = r.Name
	listing.Title = r.Title
	listing.Record = campaignrecord.FileName(r.Name)
	listing.Campaign = true
	listing.Status.Turn = r.Turn
	listing.Started = r.Journal[0].At.In(a.Zone)
	listing.Last = r.Journal[len(r.Journal)-1].At.In(a.Zone)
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
	return page
}

// write puts some files in the campaign's folder.
func (s *campaignSite) write(files templates.Files) error {
	placed := templates.Files{}
	for name, data := range files {
		placed[s.page.Game.Folder+"/"+name] = data
	}
	return s.out.write(placed)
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
		func(to io.Writer) error { return s.turn(to, s.page.Game.Name, turn.Number) },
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
