import type { Wording } from './message.js';

/** What a user can do, in the terms of each place. Each is a command in English, and follows 请 in Chinese. */
export const REMEDIES = {
  confirm: {
    cli: ['run "fund-ledger confirm"', '运行“fund-ledger confirm”'],
    api: ['call POST /api/confirmations', '调用 POST /api/confirmations'],
    console: ['confirm the orders on the Day-end page', '在“日终确认”页执行确认'],
  },
  confirmDate: {
    cli: ['run "fund-ledger confirm --date {date}"', '运行“fund-ledger confirm --date {date}”'],
    api: ['call POST /api/confirmations for {date}', '调用 POST /api/confirmations 确认 {date} 的申请'],
    console: ['confirm {date} on the Day-end page', '在“日终确认”页对 {date} 执行确认'],
  },
  carry: {
    cli: ['run "fund-ledger carry"', '运行“fund-ledger carry”'],
    api: ['call POST /api/carries', '调用 POST /api/carries'],
    console: ['use the Carry income page', '在“收益结转”页执行结转'],
  },
} as const satisfies Record<string, Wording>;
