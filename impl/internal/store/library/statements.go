package library

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
)

// A keepingConnector's connections keep their prepared statements, where database/sql would end them with
// the transaction. SQLite takes longer to prepare most of ours than to run them.
// Values are always bound, never written into a query, so there are only so many to keep.
type keepingConnector struct{ driver.Connector }

// sqliteConn is all that database/sql uses of the driver's connection.
type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.SessionResetter
	driver.Validator
}

// sqliteStmt is all that database/sql uses of the driver's statement.
type sqliteStmt interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

func (c keepingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := narrowed[sqliteConn](c.Connector.Connect(ctx))
	if err != nil {
		return nil, err
	}
	return &keepingConn{sqliteConn: conn, kept: map[string]sqliteStmt{}}, nil
}

// keepingConn needs no lock, since database/sql gives it to one goroutine at a time.
type keepingConn struct {
	sqliteConn
	kept map[string]sqliteStmt
}

func (c *keepingConn) PrepareContext(ctx context.Context, query string) (driver.Stmt, error) {
	if c.kept[query] == nil {
		statement, err := narrowed[sqliteStmt](c.sqliteConn.PrepareContext(ctx, query))
		if err != nil {
			return nil, err
		}
		c.kept[query] = statement
	}
	return keptStmt{c.kept[query]}, nil
}

// Close ends the statements first, or SQLite would leave the file open.
func (c *keepingConn) Close() error {
	var err error
	for _, statement := range c.kept {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, c.sqliteConn.Close())
}

// keptStmt ends only with its connection.
type keptStmt struct{ sqliteStmt }

func (keptStmt) Close() error { return nil }

// narrowed is what the driver has returned, as the interface that it is known to have.
func narrowed[T any](returned interface{ Close() error }, err error) (T, error) {
	value, is := returned.(T)
	if err == nil && !is {
		err = errors.Join(fmt.Errorf("the driver's %T lacks a method", returned), returned.Close())
	}
	return value, err
}
