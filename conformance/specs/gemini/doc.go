// Package gemini holds the specs of Gemini requests, statuses and gemtext.
package gemini
