import { randomUUID } from 'node:crypto';
import express from 'express';
import { Redis } from 'ioredis';
import { createPool } from 'mysql2/promise';
import { addDays, dateOf } from '../../../dist/src/domain/dates.js';
import { centsText, decimal, sum, ZERO } from '../../../dist/src/domain/decimal.js';
import { offersOf, priceRedemption, takeFirstIn } from '../../../dist/src/domain/pricing/redemption.js';
import { sharesFor, topUpFee } from '../../../dist/src/domain/pricing/subscription.js';

// A conversion done on the tables themselves: indexed reads, a Redis lock on the key, then the placeholder,
// core and detail transactions. It prices with the ledger's functions, and checks no token and no risk rule.

const pool = createPool({
  ...JSON.parse(process.env.MYSQL),
  connectionLimit: 32,
  dateStrings: true,
  allowPublicKeyRetrieval: true,
});
const redis = new Redis(process.env.REDIS_URL);
const rows = async (sql, ...values) => (await pool.execute(sql, values))[0];

async function inTransaction(work) {
  const connection = await pool.getConnection();
  try {
    await connection.beginTransaction();
    const value = await work(async (sql, ...values) => (await connection.execute(sql, values))[0]);
    await connection.commit();
    return value;
  } catch (error) {
    await connection.rollback();
    throw error;
  } finally {
    connection.release();
  }
}

async function price({ customer_id, from_product_id, to_product_id, qty }, today) {
  const fund = (id) =>
    rows(
      `SELECT p.*, n.nav FROM core_product p JOIN core_product_nav n USING (product_id)
       WHERE product_id = ? AND nav_date <= ? ORDER BY nav_date DESC LIMIT 1`,
      id,
      today,
    );
  const [[from], [to], [customer], tiers, lots] = await Promise.all([
    fund(from_product_id),
    fund(to_product_id),
    rows('SELECT * FROM core_customer WHERE customer_id = ?', customer_id),
    rows('SELECT * FROM core_fee_rule WHERE product_id = ? ORDER BY min_hold_days', from_product_id),
    rows(
      `SELECT lot_id, qty, remain_qty, confirmed_at FROM core_share_lot
       WHERE customer_id = ? AND product_id = ? AND remain_qty > 0 ORDER BY confirmed_at, lot_id`,
      customer_id,
      from_product_id,
    ),
  ]);
  const isSuitable = customer.risk_level[1] >= to.risk_level[1] && customer.risk_expires_at >= today;
  if (from.ta_code !== to.ta_code || !isSuitable || sum(lots.map((lot) => lot.remain_qty)).lt(qty))
    throw new Error('refused');
  const takes = takeFirstIn(offersOf(lots, ZERO), decimal(qty));
  const out = priceRedemption(takes, { id: from_product_id, redemptionTiers: tiers }, from.nav, today);
  const amount = out.amount - out.fee;
  const topUp = topUpFee(
    amount,
    { rate: from.subscribe_fee_rate },
    { rate: to.subscribe_fee_rate },
    'amount_diff',
  );
  const inAmount = amount - topUp.fee;
  return {
    lot_breakdown: out.lots,
    out_nav: from.nav,
    in_nav: to.nav,
    out_amount: centsText(out.amount),
    redeem_fee: centsText(out.fee),
    diff_fee: centsText(topUp.fee),
    in_amount: centsText(inAmount),
    in_qty: centsText(sharesFor(inAmount, to.nav, 'half_up').qty),
  };
}

/** False, with nothing written, if another request took from a lot meanwhile. */
function moveShares({ customer_id, from_product_id, to_product_id, qty }, groupId, figures, today) {
  const AMOUNT = 'CAST(? AS DECIMAL(18,2))';
  const lotTaken = new Error('lot taken');
  return inTransaction(async (run) => {
    await run(
      `INSERT INTO core_trade VALUES (?, ?, ?, 'redeem', ?, ?, ?, NOW()), (?, ?, ?, 'subscribe', ?, ?, ?, NOW())`,
      ...[`${groupId}-1`, customer_id, from_product_id, figures.out_amount, qty, groupId],
      ...[`${groupId}-2`, customer_id, to_product_id, figures.in_amount, figures.in_qty, groupId],
    );
    for (const { lot, qty: taken, amount, fee, fee_rate, hold_days } of figures.lot_breakdown) {
      await run(
        'INSERT INTO core_convert_lot_detail VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
        groupId,
        lot.lot_id,
        hold_days,
        taken,
        amount,
        fee_rate,
        fee,
        figures.out_nav,
      );
    }
    await run(
      'INSERT INTO core_share_lot VALUES (?, ?, ?, ?, ?, ?)',
      customer_id,
      groupId,
      to_product_id,
      figures.in_qty,
      figures.in_qty,
      addDays(today, 1),
    );
    // The rows that requests contend for come last, so that their locks are held briefly.
    for (const { lot, qty: taken } of figures.lot_breakdown) {
      const { affectedRows } = await run(
        `UPDATE core_share_lot SET remain_qty = remain_qty - ${AMOUNT} WHERE customer_id = ? AND lot_id = ? AND remain_qty >= ${AMOUNT}`,
        ...[taken, customer_id, lot.lot_id, taken],
      );
      if (affectedRows === 0) throw lotTaken;
    }
    await run(
      `UPDATE core_holding SET cost_amount = cost_amount * (qty - ${AMOUNT}) / qty, qty = qty - ${AMOUNT},
       market_value = qty * CAST(? AS DECIMAL(10,4)), as_of = ? WHERE customer_id = ? AND product_id = ?`,
      ...[qty, qty, figures.out_nav, today, customer_id, from_product_id],
    );
    await run(
      `INSERT INTO core_holding VALUES (?, ?, ?, ?, ?, ?) AS new ON DUPLICATE KEY UPDATE qty = core_holding.qty + new.qty,
       cost_amount = core_holding.cost_amount + new.cost_amount, market_value = core_holding.qty * CAST(? AS DECIMAL(10,4))`,
      ...[
        customer_id,
        to_product_id,
        figures.in_qty,
        figures.in_amount,
        figures.in_amount,
        today,
        figures.in_nav,
      ],
    );
    return true;
  }).catch((error) => (error === lotTaken ? false : Promise.reject(error)));
}

async function convert(request) {
  const { customer_id, client_request_id } = request;
  const today = dateOf(Date.now());
  const groupId = `CNV-${Date.now().toString(36)}-${randomUUID().slice(0, 13)}`;
  let figures = await price(request, today);
  const lock = `convert:idem:${customer_id}:${client_request_id}`;
  if (!(await redis.set(lock, groupId, 'EX', 30, 'NX'))) throw new Error('processing');
  try {
    await rows(
      `INSERT INTO risk_convert_detail VALUES (?, ?, ?, 'pending', NULL)`,
      groupId,
      customer_id,
      client_request_id,
    );
    while (!(await moveShares(request, groupId, figures, today))) figures = await price(request, today);
    const detail = JSON.stringify(figures);
    await inTransaction(async (run) => {
      await run(
        `UPDATE risk_convert_detail SET status = 'completed', figures = ? WHERE convert_group_id = ?`,
        detail,
        groupId,
      );
      await run(
        `INSERT INTO audit_log VALUES (NULL, NOW(), ?, ?, 'convert', ?)`,
        customer_id,
        groupId,
        detail,
      );
    });
    return { status: 'completed', convert_group_id: groupId, ...figures };
  } finally {
    await redis.del(lock);
  }
}

const server = express()
  .post('/api/simulate/trade', express.json(), async (request, response) =>
    response.json(await convert(request.body)),
  )
  .listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
