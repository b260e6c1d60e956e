// Package ranking holds the specs of the queries that a search takes, and the order and passages of its hits.
package ranking
