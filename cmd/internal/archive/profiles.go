package archive

import "github.com/induna/induna/templates"

// addToProfiles lists a game on the page of everyone who played in it. Its result is that of whoever finished it.
func addToProfiles(profiles map[string]*templates.Profile, l templates.Listing) {
	for _, seat := range l.Players {
		for _, former := range seat.Former {
			addToProfile(profiles, l, former)
		}
		if p := addToProfile(profiles, l, seat); p != nil && !seat.Unplayed {
			countResult(p, l, seat)
		}
	}
}

// addToProfile lists a game on one player's page, and returns that profile, or nil for a bot.
func addToProfile(profiles map[string]*templates.Profile, l templates.Listing, seat templates.Seated) *templates.Profile {
	if seat.Page == "" {
		return nil
	}
	p := profiles[seat.Page]
	if p == nil {
		p = &templates.Profile{Name: seat.Name, Club: l.Club, Page: seat.Page}
		profiles[seat.Page] = p
	}
	if n := len(p.Games); n == 0 || p.Games[n-1].Folder != l.Folder {
		p.Games = append(p.Games, l)
	}
	return p
}

func countResult(p *templates.Profile, l templates.Listing, seat templates.Seated) {
	switch {
	case l.Moved, l.Status.Over() && l.Status.Result.Void:
	case !l.Status.Over():
		p.Playing++
	case seat.Won:
		p.Won++
	case seat.Drew:
		p.Drawn++
	default:
		p.Lost++
	}
}
