package templates

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
)

// CampaignPage is what the templates of a campaign's pages are given.
type CampaignPage struct {
	WebPage
	// Umpired is false if a program worked it out. Turns lists those that have pages, which none has until it is over.
	Umpired bool
	Turns   []int
	// Journal has the entries that tell a reader something.
	Journal []CampaignEvent
	// Turn is set for the page of one.
	Turn *CampaignTurnPage
}

// CampaignEvent is an entry in a campaign's journal.
type CampaignEvent struct {
	Turn int
	// Kind is the entry's, as the record has it.
	Kind string
	Seat engine.Role
	Text string
	// Roll is set for a secret roll that has been opened.
	Roll *SecretRoll
}

// CampaignTurnPage is one turn, with a column for each seat.
type CampaignTurnPage struct {
	Number int
	// Previous and Next are the names of those turns' pages, if there are any.
	Previous, Next string
	News           []PublishedFile
	Columns        []SeatColumn
}

// SeatColumn is what one seat sent and was sent.
type SeatColumn struct {
	Seat    engine.Role
	Orders  *PublishedFile
	Reports []PublishedFile
}

// PublishedFile has its Text if the page shows that itself, or else a Link to a file beside the page. With neither, it is empty or withheld.
type PublishedFile struct {
	Name, Text, Link string
	Picture          bool
}

// IsPicture reports whether a file's name is that of one which a browser shows and never runs.
func IsPicture(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif"}, strings.ToLower(path.Ext(name)))
}

// TurnPageName is that of a campaign's page for a turn.
func TurnPageName(turn int) string { return fmt.Sprintf("turn-%d.html", turn) }

// PageOf is TurnPageName, for templates.
func (CampaignPage) PageOf(turn int) string { return TurnPageName(turn) }

// Comments returns those on the page's turn. The campaign's own page has those on turns that have none.
func (p CampaignPage) Comments() Commentary {
	return slices.DeleteFunc(p.Game.Commentary.Comments(), func(c Comment) bool {
		if p.Turn == nil {
			return slices.Contains(p.Turns, c.Step)
		}
		return c.Step != p.Turn.Number
	})
}

// CampaignPage makes a campaign's own page or, if it has a Turn, the page of that.
func (s *Set) CampaignPage(page CampaignPage) ([]byte, error) {
	page.Root = page.Game.root()
	name := "site campaign"
	if page.Turn != nil {
		name = "site campaign turn"
	} else if page.Game.Source != "" {
		name = "site old campaign"
	}
	return withFallback(s, "", func(g *gameSet) ([]byte, error) {
		text, err := g.HTML(name, page)
		return withReplayFiles(text, page.Root), err
	})
}
