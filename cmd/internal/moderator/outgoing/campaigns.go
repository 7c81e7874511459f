package outgoing

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/moderator/turns"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	// mostShown is how much text of a letter's files is also shown in its body, and mostShownEach how much of one.
	mostShown, mostShownEach = 32 << 10, 20 << 10
	// Texts that come to more than zipAbove are zipped, and so are more files than mostLoose.
	zipAbove, mostLoose = 1 << 20, 20
	// mostRead is the most that is read for one letter, and mostEnclosed what a letter of 25 MB has room for.
	mostRead, mostEnclosed = 100 << 20, 17 << 20
)

// parcel is the files of one letter about a campaign.
type parcel struct {
	name       string
	date       time.Time
	contents   templates.CampaignContents
	enclosures []message.Enclosure
	// reports are those that have yet to be enclosed.
	reports []message.Enclosure
	shown   int
}

// fillCampaignLetter reads a letter's files and press, and words it again with them.
func (h *Handler) fillCampaignLetter(out *message.Outgoing, letter *templates.Letter, draft *store.Draft) error {
	about := letter.Campaign
	p := &parcel{name: about.Name, date: out.Date}
	if err := h.addReports(p, about.Turn, *draft.Campaign); err != nil {
		return err
	}
	if err := p.pack(); err != nil {
		return fmt.Errorf("zipping the reports: %w", err)
	}
	if about.Orders != nil {
		p.addHeldOrders(draft.Campaign.Orders)
	}
	if draft.Campaign.Record {
		if err := h.addRecord(p); err != nil {
			return err
		}
	}
	about.Contents = &p.contents
	if err := h.addPress(p, letter); err != nil {
		return err
	}
	if err := h.updateDeadline(about); err != nil {
		return err
	}
	size := 0
	for _, file := range p.enclosures {
		size += len(file.Data)
	}
	p.contents.TooLarge = p.contents.TooLarge || size > mostEnclosed
	letter.FilesRefused = draft.NoFiles && p.enclosures != nil
	if !p.contents.TooLarge && !letter.FilesRefused {
		out.Enclosures = p.enclosures
	}
	letter.In(h.zoneOf(draft))
	page, err := h.m.Pages.Write(*letter)
	if err == nil {
		out.Text = page.Text
	}
	return err
}

// updateDeadline gives a letter that has had to wait the deadline as it now stands.
func (h *Handler) updateDeadline(about *templates.CampaignLetter) error {
	return h.m.Store.View(func(tx *store.Tx) error {
		c, err := tx.Campaigns().Get(about.Name)
		if err == nil && c.Turn == about.Turn {
			about.Deadline = c.Clock.Deadline
		}
		return err
	})
}

func (h *Handler) addReports(p *parcel, turn int, draft store.CampaignDraft) error {
	var size int64
	for _, file := range draft.Files {
		size += file.Size
	}
	if size > mostRead {
		p.contents.TooLarge = true
		return nil
	}
	files := h.m.Store.ReadBundles()
	for _, file := range draft.Files {
		data, err := files.Bytes(file)
		if err != nil {
			return err
		}
		p.addReport(file.Name, data)
	}
	for _, role := range draft.OrdersOf {
		text, err := campaigns.OrdersIn(h.m.Store, files, store.SeatRef{Game: p.name, Role: role}, turn)
		if err != nil {
			return fmt.Errorf("reading the orders of %s: %w", role, err)
		}
		p.addReport(campaignrecord.OrdersName(role), text)
	}
	return nil
}

func (p *parcel) addReport(name string, data []byte) {
	file := templates.CampaignFile{Name: name, Size: len(data)}
	// JSON is for a client program, and a preview's folders are for looking through.
	forReading := path.Ext(name) != ".json" && !strings.Contains(name, "/")
	if forReading && len(data) <= mostShownEach && p.shown+len(data) <= mostShown {
		file.Text, _ = message.Legible(data)
		p.shown += len(file.Text)
	}
	p.contents.Files = append(p.contents.Files, file)
	p.reports = append(p.reports, exactFile(name, data))
}

// mediaTypes are those that a phone needs in order to open a file. No other is trusted to be left as it is.
var mediaTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".pdf": "application/pdf", ".zip": "application/zip",
}

func exactFile(name string, data []byte) message.Enclosure {
	extension := strings.ToLower(path.Ext(name))
	mediaType := cmp.Or(mediaTypes[extension], "application/octet-stream")
	if extension == ".txt" && utf8.Valid(data) {
		mediaType = "text/plain"
	}
	return message.Enclosure{Name: name, MediaType: mediaType, Data: data, Exact: true}
}

// pack encloses the reports. If they are large, all but the small ones and those that are compressed already go in a zip.
func (p *parcel) pack() error {
	const small = 64 << 10
	size := 0
	all := len(p.reports) > mostLoose
	for _, file := range p.reports {
		all = all || strings.Contains(file.Name, "/")
		if mediaTypes[strings.ToLower(path.Ext(file.Name))] == "" {
			size += len(file.Data)
		}
	}
	var zipped []message.Enclosure
	for _, file := range p.reports {
		shrinks := mediaTypes[strings.ToLower(path.Ext(file.Name))] == ""
		if all || size > zipAbove && shrinks && len(file.Data) > small {
			zipped = append(zipped, file)
		} else {
			p.enclosures = append(p.enclosures, file)
		}
	}
	if zipped == nil {
		return nil
	}
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, file := range zipped {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: p.date})
		if err != nil {
			return err
		}
		if _, err := w.Write(file.Data); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	p.contents.Zip = campaignrecord.ZipName(p.name)
	p.enclosures = append(p.enclosures, exactFile(p.contents.Zip, data.Bytes()))
	return nil
}

func (p *parcel) addHeldOrders(text []byte) {
	if len(text) <= mostShownEach {
		p.contents.Orders, _ = message.Legible(text)
		return
	}
	p.contents.OrdersFile = campaignrecord.HeldOrdersName
	p.enclosures = append(p.enclosures, exactFile(p.contents.OrdersFile, text))
}

func (h *Handler) addRecord(p *parcel) error {
	r, err := campaigns.RecordOf(h.m.Store, p.name, h.m.Club)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := r.Write(&text); err != nil {
		return err
	}
	p.enclosures = append(p.enclosures, message.Enclosure{Name: campaignrecord.FileName(p.name), MediaType: record.MediaType, Data: text.Bytes()})
	return nil
}

// addPress reads a letter's messages only now, so that none goes which has been erased meanwhile.
func (h *Handler) addPress(p *parcel, letter *templates.Letter) error {
	size := 0
	err := h.m.Store.View(func(tx *store.Tx) error {
		for _, number := range letter.Campaign.Press {
			m, err := tx.CampaignMessages().Get(p.name, number)
			if err != nil {
				return fmt.Errorf("reading message %d: %w", number, err)
			}
			p.contents.Messages = append(p.contents.Messages, shownMessage(m, letter.Campaign.Master))
			size += len(strings.Join(m.Lines, "\n"))
		}
		return nil
	})
	if err != nil || size <= mostShown {
		return err
	}
	text, err := h.m.Pages.WriteCampaignPress(*letter)
	p.contents.Messages = nil
	p.contents.PressFile = campaignrecord.PressName(p.name)
	p.enclosures = append(p.enclosures, message.Enclosure{Name: p.contents.PressFile, MediaType: "text/plain", Data: []byte(text)})
	return err
}

func shownMessage(m store.CampaignMessage, forMaster bool) templates.CampaignMessage {
	shown := templates.CampaignMessage{Turn: m.Turn, From: m.From, To: m.To, Lines: m.Lines}
	if m.Lines == nil {
		shown.Lines = []string{ErasedPress}
	}
	// A number would tell a player how much others have written.
	if forMaster && m.Held {
		shown.Number = m.Number
		shown.Due = m.Due
	}
	return shown
}

// checkOrders puts a receipt's orders to the program's checker. If that fails, the receipt says so, and the orders stand.
func (h *Handler) checkOrders(about *templates.CampaignLetter, draft *store.CampaignDraft) {
	if about.Orders == nil || !about.Orders.ToCheck {
		return
	}
	findings, err := turns.New(h.m).Check(context.Background(), store.SeatRef{Game: about.Name, Role: about.Seat}, draft.Orders)
	if err != nil {
		brief, _, _ := strings.Cut(err.Error(), ". The last that it printed")
		h.m.Log.Error("a campaign's checker failed", "game", about.Name, "error", brief)
	}
	about.Orders.Findings = findings
	about.Orders.Checked = err == nil
}
