package webmail

import (
	"crypto/subtle"
	"errors"
	"mime/multipart"
	"net/http"
	"regexp"
	"strings"
)

// maxFormBytes is several times the most typed text that the moderator reads.
const maxFormBytes = 1 << 20

const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

var (
	// Any port will do, so that the page works through an SSH tunnel.
	loopbackHost = regexp.MustCompile(`^(127\.0\.0\.1|localhost)(:\d+)?$`)
	// returnPath is where a login may lead.
	returnPath = regexp.MustCompile(`^/m/[\w.%+-]+/[a-z]+(/\d+)?$`)
)

// credentials are the secrets of one run: the token in the link, and the name and value of the cookie that a login
// sets.
type credentials struct{ cookie, token, session string }

func equalSecret(given, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

func (c credentials) loggedIn(r *http.Request) bool {
	cookie, err := r.Cookie(c.cookie)
	return err == nil && equalSecret(cookie.Value, c.session)
}

func (c credentials) logIn(w http.ResponseWriter, r *http.Request, next string) {
	// A browser gives a cookie to every port of a host. The path keeps it out of other servers' ordinary requests.
	// Strict would withhold the cookie after a link followed from another page.
	http.SetCookie(w, &http.Cookie{Name: c.cookie, Value: c.session, Path: "/m/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
	if !returnPath.MatchString(next) {
		next = "/"
	}
	http.Redirect(w, r, next, http.StatusSeeOther)
}

// guard keeps other sites out, those on this machine's other ports among them.
func guard(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", pagePolicy)
		h.Set("Cache-Control", "no-store")
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("X-DNS-Prefetch-Control", "off")
		// Another site may link here and no more, since even a GET marks a letter as read.
		embedded := strings.HasSuffix(r.Header.Get("Sec-Fetch-Site"), "-site") && r.Header.Get("Sec-Fetch-Dest") != "document"
		switch {
		// A site that points its own name at 127.0.0.1 still sends that name.
		case !loopbackHost.MatchString(r.Host):
			http.Error(w, "This page answers only to 127.0.0.1 and localhost.", http.StatusMisdirectedRequest)
		case embedded || origins.Check(r) != nil:
			http.Error(w, "This request came from another site, so nothing was done.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// handler answers a request, or returns an error before it has written anything.
type handler func(http.ResponseWriter, *http.Request) error

// public serves a route that needs no login. It reads the form, and shows any error as a page.
func (s *Server) public(handle handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := s.parseForm(w, r); err != nil {
			s.showError(w, r, err)
			return
		}
		if err := handle(w, r); err != nil {
			s.showError(w, r, err)
		}
	})
}

var errTooLong = problem{http.StatusRequestEntityTooLarge, "That is more text than this page can send, which is 1 MB. Shorten it and try again."}

// parseForm reads files only for someone who has logged in. They stay in memory.
func (s *Server) parseForm(w http.ResponseWriter, r *http.Request) error {
	var err error
	overLimit := errTooLong
	if strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/form-data") && s.credentials.loggedIn(r) {
		overLimit = errTooManyFiles
		r.Body = http.MaxBytesReader(w, r.Body, maxUploadBytes)
		err = r.ParseMultipartForm(maxUploadBytes)
	} else {
		r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
		err = r.ParseForm()
	}
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge, errors.Is(err, multipart.ErrMessageTooLarge):
		return overLimit
	case err != nil:
		return problem{http.StatusBadRequest, "The browser's request could not be read, so nothing was done."}
	case len(r.PostForm.Get("text")) > maxFormBytes:
		return errTooLong
	}
	return nil
}

// private serves a route that needs a login.
func (s *Server) private(handle handler) http.Handler {
	return s.public(func(w http.ResponseWriter, r *http.Request) error {
		switch {
		case s.credentials.loggedIn(r):
			return handle(w, r)
		case r.Method == http.MethodPost || fromScript(r):
			return problem{http.StatusUnauthorized, "You are no longer logged in. Open the newest link that induna serve printed, then try again."}
		}
		return s.render(w, http.StatusUnauthorized, "login", page{Title: "Log in", Next: r.URL.EscapedPath()})
	})
}

// logInByLink logs in and redirects, which takes the token out of the address bar.
func (s *Server) logInByLink(w http.ResponseWriter, r *http.Request) error {
	if equalSecret(r.Form.Get("token"), s.credentials.token) {
		s.credentials.logIn(w, r, "/")
		return nil
	}
	p := page{Title: "Log in"}
	if r.Form.Has("token") {
		p.Problem = "That link is out of date or incomplete. A new one is printed each time induna serve starts."
	}
	return s.render(w, http.StatusUnauthorized, "login", p)
}

func (s *Server) logInByPassword(w http.ResponseWriter, r *http.Request) error {
	next := r.PostForm.Get("next")
	if equalSecret(strings.TrimSpace(r.PostForm.Get("password")), s.options.Office.Password) {
		s.credentials.logIn(w, r, next)
		return nil
	}
	p := page{Title: "Log in", Next: next, Problem: "That is not this post office's password."}
	return s.render(w, http.StatusUnauthorized, "login", p)
}
