package parcel

import "net/http"

// Deliver claims the results in what an SDK handler writes. The SDK writes each message in one piece.
func Deliver(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler.ServeHTTP(claimingWriter{w}, r)
	})
}

type claimingWriter struct{ http.ResponseWriter }

func (w claimingWriter) Write(message []byte) (int, error) {
	if err := Claim(message, w.writeParts); err != nil {
		return 0, err
	}
	return len(message), nil
}

func (w claimingWriter) writeParts(parts ...[]byte) error {
	for _, part := range parts {
		if _, err := w.ResponseWriter.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// Unwrap lets http.ResponseController flush.
func (w claimingWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
